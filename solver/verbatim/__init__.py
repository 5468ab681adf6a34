"""Tells when two questions say the same thing word for word, without understanding either.

It needs no worker process: its time grows with the length of the text and no faster. `notation`
makes the tokens, and `wording` drops the chatter and takes the fingerprint. Schools store those
fingerprints, so a change to vocabulary.toml must never make two different questions equal.
"""
