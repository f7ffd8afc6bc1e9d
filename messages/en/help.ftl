### English help is the doc comment on each command and flag, in src/client.
