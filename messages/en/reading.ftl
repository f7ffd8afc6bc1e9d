### Why an answer cannot be read.
