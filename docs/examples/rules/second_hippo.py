from hippo_rules import hamsters

boxed = hamsters.Options(
    hippos_per_round=(2, 4, 4, 4),
    hippos_to_end_round=2,
    leaving_is_a_move=True,
    peek_cost=None,
)
state = hamsters.new_game(4, options=boxed)
assert hamsters.view(state, None).hippos == 2
