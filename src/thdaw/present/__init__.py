"""What each seat's screen holds: a view goes in, and small immutable models come out.

A model is a named tuple of texts, cards and other models. It is all that its component is given,
so equal models look the same, and it holds no table id and no step, so that it repeats.
"""
