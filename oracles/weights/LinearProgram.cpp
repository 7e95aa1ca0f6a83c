#include "oracles/weights/LinearProgram.h"
#include <Clp_C_Interface.h>
#include <cfloat>
#include <cmath>

namespace miscount {

LinearSum &LinearSum::add(const LinearSum &Other, double Factor) {
  for (auto [Variable, Own] : Other.Terms)
    Terms.emplace_back(Variable, Own * Factor);
  return *this;
}

double LinearSum::at(ArrayRef<double> Values) const {
  double Sum = 0;
  for (auto [Variable, Factor] : Terms)
    Sum += Values[Variable] * Factor;
  return Sum;
}

LinearSum LinearProgram::addVariable() { return {{{Variables++, 1}}}; }

void LinearProgram::require(const LinearSum &Sum, Range Within) {
  Rows.emplace_back(Sum, Within);
}

LinearProgram::Solution LinearProgram::minimize(const LinearSum &Cost) const {
  // Clp takes the matrix by columns, with each cell once.
  std::vector<std::vector<std::pair<int, double>>> Columns(Variables);
  std::vector<double> Least, Most, Costs(Variables);
  for (const auto &[Sum, Within] : Rows) {
    int Row = Least.size();
    for (auto [Variable, Factor] : Sum.Terms) {
      auto &Cells = Columns[Variable];
      if (Cells.empty() || Cells.back().first != Row)
        Cells.emplace_back(Row, 0);
      Cells.back().second += Factor;
    }
    Least.push_back(std::max(Within.Least, -DBL_MAX));
    Most.push_back(std::min(Within.Most, DBL_MAX));
  }
  std::vector<CoinBigIndex> Starts = {0};
  std::vector<int> RowOfCell;
  std::vector<double> Factors;
  for (const auto &Cells : Columns) {
    for (auto [Row, Factor] : Cells)
      if (std::abs(Factor) > 1e-12) {
        RowOfCell.push_back(Row);
        Factors.push_back(Factor);
      }
    Starts.push_back(Factors.size());
  }
  for (auto [Variable, Factor] : Cost.Terms)
    Costs[Variable] += Factor;

  Clp_Simplex *Solver = Clp_newModel();
  Clp_setLogLevel(Solver, 0);
  Clp_loadProblem(Solver, Variables, Rows.size(), Starts.data(),
                  RowOfCell.data(), Factors.data(), nullptr, nullptr,
                  Costs.data(), Least.data(), Most.data());
  Clp_setMaximumIterations(Solver, 1000 + 20 * Rows.size());
  // Most rows of a large flow only pass a count on, and presolving removes
  // them.
  constexpr size_t LargeProgram = 1500;
  if (Rows.size() > LargeProgram)
    Clp_initialDualSolve(Solver);
  else
    Clp_dual(Solver, 0);
  // Each method errs in its own cases, so only a solution is taken at its word.
  if (!Clp_isProvenOptimal(Solver) || Clp_secondaryStatus(Solver)) {
    Clp_scaling(Solver, 0);
    Clp_primal(Solver, 0);
  }
  Solution Result{Clp_isProvenOptimal(Solver)            ? Solution::Solved
                  : Clp_isProvenPrimalInfeasible(Solver) ? Solution::Infeasible
                  : Clp_isProvenDualInfeasible(Solver)   ? Solution::Unbounded
                                                         : Solution::Failed};
  if (Result)
    Result.Values.assign(Clp_getColSolution(Solver),
                         Clp_getColSolution(Solver) + Variables);
  Clp_deleteModel(Solver);
  return Result;
}

std::optional<Range> LinearProgram::rangeOf(const LinearSum &Sum) const {
  Solution Low = minimize(Sum), High = minimize(-1 * Sum);
  if (!Low || (!High && High.Kind != Solution::Unbounded))
    return std::nullopt;
  return Range{Sum.at(Low.Values), High ? Sum.at(High.Values) : Range::Endless};
}

} // namespace miscount
