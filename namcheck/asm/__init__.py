"""Abstract State Machines: types, terms, rules, and the reference interpreter that defines their meaning."""
