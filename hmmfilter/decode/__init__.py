"""The compiled search: word lookup, the lattice, Viterbi, forward-backward and n-best."""
