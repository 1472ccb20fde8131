"""The generator's contract, randomness and drawing."""
