"""The servers behind `station app` and `station lab`."""
