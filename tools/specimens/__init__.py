"""Documents with known answers. `content` makes them up, `producers` prints them, `scoring` rates how we read them."""
