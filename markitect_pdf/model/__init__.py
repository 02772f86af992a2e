"""Options, limits, errors and the types that cross borders. Imports no other part of the package."""
