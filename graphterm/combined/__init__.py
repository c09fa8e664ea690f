"""The parts of the default method: is a candidate a term, and how central is it?"""
