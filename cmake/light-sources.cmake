# Matches the sources of the light build: snug_pack with the fast and the default effort.
string(JOIN "|" light_pattern
    "src/base/"
    "src/pack/(pack|solver_run)\\."
    "src/pack/problem/(bounds|inventory|model|output|page_rules|request)"
    "src/pack/fill/(fill_greedy|fill_state|free_|kernels|moves|row_sum|shape_index|trial)"
    "src/pack/search/(annealer|genome|mutator|plain|search|widths)"
    "src/pack/pages/(first_fit|groups|pages|remaining_items)")
