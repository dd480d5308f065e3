import type { Contract, Parameter } from "../../model/contract.js";
import type { Node, SyntaxTree } from "../../model/syntax.js";
import {
  type ContractRules,
  implementsOverloads,
  parameterOf,
  token,
  typeOf,
  typeParametersOf,
  typesOf,
  unionOf,
} from "../reading/contracts.js";
import { childrenOfKind } from "../reading/nodes.js";
import { listedNames } from "./modules.js";

const ALIASES = /^(List|Dict|Set|FrozenSet|Tuple|Type|DefaultDict|Deque)$/;
const WIDER = new Map(
  [
    "list MutableSequence Sequence Collection Iterable",
    "set MutableSet AbstractSet Collection",
    "dict MutableMapping Mapping",
    "Iterator Iterable",
    "int float",
  ]
    .map((chain) => chain.split(" "))
    .flatMap((chain) => chain.slice(1).map((wider, at) => [chain[at], wider] as const)),
);
const TYPING = /^(t|ty|typing|typing_extensions|abc|collections|cabc)$/;
/** Decorators and bases that make a constructor from a class's fields. */
const FINAL = /^@([\w.]+\.)?final$/;
const TAKES_FIELDS = /^@([\w.]+\.)?(dataclass|define|frozen|mutable)\b|^([\w.]+\.)?NamedTuple$/;
const TAKES_KEYWORDS = /^([\w.]+\.)?(TypedDict|BaseModel|SQLModel)$|^@.*\bkw_only *= *True/;

export const contracts: ContractRules = {
  anyType: /^(Any|object|Final)$/,
  noResult: /^None$/,
  promisesNames: true,
  reexports: (_name, path) => /(^|\/)__init__\.\w+$/.test(path),
  plainType: /^(str|bytes|int|float|bool|None|list|dict|set|tuple)$/,
  limitedExports(old, fresh) {
    // Names that are added under a condition are out of sight.
    if (![old, fresh].every(({ text }) => /^__all__/m.test(text)) || /^[ \t]+__all__/m.test(fresh.text)) return [];
    const [was, is] = [old, fresh].map((each) => listedNames(each.tree()));
    const lost = was.isWhole && is.isWhole ? [...was.names].filter((name) => !is.names.has(name)) : [];
    return lost.map((name) => ({ name, reason: "no longer in __all__" }));
  },
  read(tree, definition, parts) {
    const { kind, name, node: whole } = definition;
    const node = tree.parent[name];
    if (kind === "class") return classContract(tree, node, childrenOfKind(tree, whole, "decorator"));
    if (tree.kind(node) !== "function_definition")
      return { type: typeOf(tree, tree.child(whole, "type")), aliased: typeOf(tree, tree.child(whole, "right")) };
    if (implementsOverloads(definition, parts)) return undefined;
    const type = typeOf(tree, tree.child(node, "return_type"));
    const decorators = childrenOfKind(tree, whole, "decorator").map((each) => tree.text(each));
    const isRequired = decorators.some((text) => text.endsWith("abstractmethod"));
    const closed = decorators.some((text) => FINAL.test(text)) ? "final" : undefined;
    if (kind === "property") return { type, isRequired, closed };
    const parameters = parametersOf(tree, tree.child(node, "parameters"));
    if (kind !== "function" && !decorators.includes("@staticmethod") && !parameters[0]?.rest) parameters.shift();
    const typeParameters = typeParametersOf(tree, tree.child(node, "type_parameters"));
    return { parameters, type, typeParameters, async: tree.has(node, "async"), isRequired, closed };
  },
  widen({ name, parts }) {
    if (name.startsWith('"')) return token("str");
    const wider = WIDER.get(name === "subscripted" ? parts[0].name : name);
    if (!wider) return undefined;
    return name === "subscripted" ? { name, parts: [token(wider), ...parts.slice(1)] } : token(wider);
  },
  spell(type, owner) {
    const { name, parts } = type;
    if (ALIASES.test(name)) return token(name.toLowerCase());
    if (name === "Self") return token(owner);
    // A plain name may be spelt as a node's type is.
    if (!parts.length) return type;
    if (name === "attribute" && TYPING.test(parts[0].name)) return contracts.spell!(parts[2], owner);
    // A forward reference.
    if (name === "string" && /^\w+$/.test(parts[1].name)) return parts[1];
    if (name === "union_type" || (name === "binary_operator" && parts[1].name === "|")) return unionOf(parts);
    if (name !== "generic_type" && name !== "subscript") return type;
    const [head, ...rest] = parts;
    const items = (name === "subscript" ? rest : rest[0].parts).slice(1, -1);
    if (head.name === "Optional") return unionOf([...items, token("None")]);
    if (head.name === "Literal")
      return unionOf(
        items.map((item) =>
          /^(?!None$|True$|False$)[A-Za-z_]\w*$/.test(item.name) && !item.parts.length ? token(`"${item.name}"`) : item,
        ),
      );
    if (head.name === "Annotated" || head.name === "Final") return items[0];
    return head.name === "Union" ? unionOf(items) : { name: "subscripted", parts: [head, ...items] };
  },
};

function parametersOf(tree: SyntaxTree, list: Node): Parameter[] {
  let passedBy: Parameter["passedBy"] = tree.has(list, "positional_separator") ? "position" : "either";
  return tree.children(list).flatMap((node) => {
    const pattern = tree.kind(node).endsWith("_parameter") ? tree.first(node) : node;
    const name = tree.text(pattern);
    const rest = name.startsWith("*");
    const parameter = parameterOf(tree, node, {
      name,
      rest,
      passedBy: rest ? (name[1] === "*" ? "name" : "position") : passedBy,
    });
    if (rest) passedBy = "name";
    if (name === "/") passedBy = "either";
    return tree.kind(node).endsWith("_separator") ? [] : parameter;
  });
}

function classContract(tree: SyntaxTree, node: Node, decorators: Node[]): Contract {
  const list = tree.child(node, "superclasses");
  const bases = tree
    .children(list)
    .filter((base) => tree.kind(base) !== "keyword_argument" && !tree.is(base, "object"));
  const says = (pattern: RegExp) => [...decorators, ...bases].some((each) => pattern.test(tree.text(each)));
  const contract: Contract = {
    bases: typesOf(tree, bases),
    closed: says(FINAL) ? "final" : undefined,
    typeParameters: typeParametersOf(tree, tree.child(node, "type_parameters")),
  };
  if (!says(TAKES_FIELDS) && !says(TAKES_KEYWORDS)) return contract;

  let passedBy: Parameter["passedBy"] = says(TAKES_KEYWORDS) ? "name" : "either";
  const parameters = tree.children(tree.child(node, "body")).flatMap((statement) => {
    const field = tree.first(statement);
    const [type, value] = [tree.text(tree.child(field, "type")), tree.text(tree.child(field, "right"))];
    if (type.endsWith("KW_ONLY")) passedBy = "name";
    if (!type || /\b(ClassVar|KW_ONLY)\b/.test(type) || /\binit *= *False/.test(value)) return [];
    const hasDefault = /^([\w.]+\.)?[fF]ield\(/.test(value)
      ? /\b(default|default_factory|factory) *=|^[^(]*\(\s*(?!\.\.\.|\w+ *=|\))\S/.test(value)
      : value !== "";
    return parameterOf(tree, field, {
      name: tree.text(tree.child(field, "left")),
      optional: hasDefault || /\bNotRequired\b/.test(type) || /\btotal *= *False/.test(tree.text(list)),
      passedBy: /\bkw_only *= *True/.test(value) ? "name" : passedBy,
    });
  });
  return { ...contract, parameters };
}
