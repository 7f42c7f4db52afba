"""From a pasted report to an answer: match, new, bisect and reduce."""
