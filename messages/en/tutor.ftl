### Mistakes, hints and the grades of paths.

sentences = { $first } { $second }
