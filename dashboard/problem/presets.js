// The examples in the page's header.

/** @import { Settings } from "./form.js" */
import { t } from "../common/language.js";
import { DEFAULTS } from "./form.js";

/** @param {string} text Records with semicolons between them. */
const lines = (text) => text.trim().replace(/;\s*/g, "\n");

/** @type {Settings} */
export const NILSSON = { ...DEFAULTS, board: "2 8 3/1 6 4/7 0 5", goal: "snail", heuristic: "MISPLACED" };

/** @type {Settings} */
export const REOPENING = {
  ...DEFAULTS,
  kind: "graph",
  edges: lines("S A 2; A B 2; B G 5; S B 6; S G 10"),
  estimates: "A 6",
  start: "S",
  goals: "G",
};

/** @type {Settings} The same graph as examples/graphs/romania.dot, in the same order. */
const ROMANIA = {
  ...DEFAULTS,
  kind: "graph",
  edges: lines(`
    Arad Sibiu 140; Arad Timisoara 118; Arad Zerind 75; Bucharest Fagaras 211; Bucharest Giurgiu 90;
    Bucharest Pitesti 101; Bucharest Urziceni 85; Craiova Drobeta 120; Craiova Pitesti 138;
    Craiova "Rimnicu Vilcea" 146; Drobeta Mehadia 75; Eforie Hirsova 86; Fagaras Sibiu 99; Hirsova Urziceni 98;
    Iasi Neamt 87; Iasi Vaslui 92; Lugoj Mehadia 70; Lugoj Timisoara 111; Oradea Sibiu 151; Oradea Zerind 71;
    Pitesti "Rimnicu Vilcea" 97; "Rimnicu Vilcea" Sibiu 80; Urziceni Vaslui 142`),
  estimates: lines(`
    Arad 366; Craiova 160; Drobeta 242; Eforie 161; Fagaras 176; Giurgiu 77; Hirsova 151; Iasi 226;
    Lugoj 244; Mehadia 241; Neamt 234; Oradea 380; Pitesti 100; "Rimnicu Vilcea" 193; Sibiu 253; Timisoara 329;
    Urziceni 80; Vaslui 199; Zerind 374`),
  places: lines(`
    Oradea 190 0; Zerind 20 70; Arad 0 175; Timisoara 0 285; Lugoj 60 390; Mehadia 60 490; Drobeta 60 590;
    Sibiu 235 160; Fagaras 470 185; "Rimnicu Vilcea" 235 280; Pitesti 390 375; Craiova 270 575; Bucharest 560 470;
    Giurgiu 450 590; Urziceni 660 350; Hirsova 770 475; Eforie 750 590; Vaslui 760 235; Iasi 700 120;
    Neamt 530 35`),
  start: "Arad",
  goals: "Bucharest",
  undirected: "on",
};

/** @type {Settings} */
const DEEPENING = {
  ...DEFAULTS,
  kind: "graph",
  edges: lines("S A; S B; A C; A D; B D; B E; C F; F G; E G"),
  start: "S",
  goals: "G",
  undirected: "on",
  algorithm: "ITERATIVE_DEEPENING",
};

/** @type {Settings} */
export const GREEDY_TRAP = {
  ...DEFAULTS,
  kind: "grid",
  map: lines(`
    ............;
    .##########.;
    S.....#...#G;
    .####.#.#.#.;
    ....#.#.#.#.;
    .33.#.#.#.#.;
    .33.#...#...`),
  algorithm: "GREEDY",
};

/** @type {{name: () => string, about: () => string, settings: Settings}[]} */
export const PRESETS = [
  {
    name: () => t`Nilsson`,
    about: () => t`The 8-puzzle from Nilsson’s Principles of Artificial Intelligence, with h = W(n).`,
    settings: NILSSON,
  },
  {
    name: () => t`A reopening`,
    about: () => t`h(A) = 6 is admissible but not consistent, so B is closed before its cheapest path is found.`,
    settings: REOPENING,
  },
  {
    name: () => t`Romania`,
    about: () =>
      t`From Russell and Norvig’s Artificial Intelligence: A Modern Approach. h is the straight-line distance.`,
    settings: ROMANIA,
  },
  {
    name: () => t`Tree search`,
    about: () => t`A* with no repeat check: Arad and Sibiu come back as new nodes. “Romania” is the graph search.`,
    settings: { ...ROMANIA, repeatCheck: "NONE" },
  },
  {
    name: () => t`Deepening`,
    about: () => t`Iterative deepening finds the path of 3 moves, where depth-first search finds one of 4.`,
    settings: DEEPENING,
  },
  {
    name: () => t`Greedy trap`,
    about: () => t`Greedy search heads for the goal, and pays with a path of 27 moves. Choose A* for the one of 15.`,
    settings: GREEDY_TRAP,
  },
  {
    name: () => t`Hard 15-puzzle`,
    about: () => t`55 moves from the goal. A* with Manhattan distance expands millions of nodes.`,
    settings: { ...DEFAULTS, board: "13 5 4 10/9 12 8 14/2 3 7 1/0 15 11 6", goal: "blank-first" },
  },
];
