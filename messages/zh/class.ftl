### Exercise sheets, keys and gradebooks.
