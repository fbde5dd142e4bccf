// The solver, the expert and the coach. They take time, so a page should call them in a worker.

export { analyse, type Decision, type Estimate, review } from "./search/coach.js";
export { type Budget, ExpertBot } from "./search/expert.js";
export { type Solution, type SolveSettings, solve } from "./search/solver.js";
