"""The lowered rules on a network of which nothing is known: units are an uninterpreted sort, and loops quantify."""
