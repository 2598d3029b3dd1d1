"""Reading senses: what a command asks for, and any word's senses on request."""
