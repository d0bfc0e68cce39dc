"""One module a lesson: its plan, its predictions, its practice questions and the sums behind them."""
