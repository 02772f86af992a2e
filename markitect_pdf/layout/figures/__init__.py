"""Figures: images and drawings, with the labels that are printed in and around them."""
