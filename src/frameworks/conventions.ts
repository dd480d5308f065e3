// How applications commonly mark their data models and what is no work of their own, whatever their framework.
import { folderOf, joinPath } from "../languages/paths.js";
import { escapeRegExp } from "../model/spelling.js";

/** In the signature of a definition that maps a table or a collection. */
export const MODEL_SIGNATURE =
  /\b(models|db|peewee|gorm)\.Model\b|\btable\s*=\s*True|\b(DeclarativeBase|(Mapped)?AsDataclass)\b|\bextends (Model|BaseEntity|Authenticatable)\b|< (ApplicationRecord|ActiveRecord::Base)\b|\b(pg|mysql|sqlite)Table\(|\b(mongoose\.model|new (mongoose\.)?Schema|sequelize\.define)\b/;
/** The same in its source, which is read only in a file that imports one of `MODEL_LIBRARIES`. */
export const MODEL_SOURCE =
  /@(Entity|Table|Document|Schema)\b|\b__tablename__\s*=|\bgorm(\.Model|:")|\b(Queryable|FromRow|DeriveEntityModel)\b|ORM\\Entity\b|\b(pg|mysql|sqlite)Table\(/;
export const MODEL_LIBRARIES =
  /^((jakarta|javax)\.persistence|org\.springframework\.data|androidx\.room|typeorm|@mikro-orm|@nestjs\/mongoose|sequelize|drizzle-orm|sqlalchemy|gorm\.io|github\.com\/jinzhu\/gorm|diesel|sqlx|sea_orm|Doctrine)\b/;
/** Schemas in a language of their own, and the names of their models. */
export const MODEL_SCHEMA = { path: /\.prisma$/, names: /(?<=^model\s+)\w+/gm };
/** Where the models of an application lie, if nothing else marks them. */
export const MODEL_PLACE = /(^|\/)(models?|entit(y|ies)|domain)(\/|\.\w+$)|\.(model|entity)\.\w+$/i;

/** Types that lie among the models and only carry a message or a setting. */
export const NO_MODEL = /(Request|Response|Dto|DTO|Options?|Params|Error|Exception|ViewModel)$/;

/** What a folder's name, or the last word of a file's, says that the code does, where an application is split by feature. */
export const ROLE =
  /^(url|route|router|controller|endpoint|resolver|handler|view|page|screen|component|hook|middleware|guard|form|serializer|schema|dto|validator|service|usecase|command|quer(y|ies)|job|task|tool|store|repo|repositor(y|ies)|dao|mapper|model|entit(y|ies))s?$/i;

/** The files in which a program commonly starts, for a project whose manifest names none. */
export const USUAL_START = /(^|\/)(main|program|startup|application|app|server)\.\w+$|Application\.\w+$/i;

/** Group 1 is a folder of files that are written once or by others. */
export const ASIDE_FOLDERS: readonly [label: string, folder: RegExp][] = [
  ["migrations", /^((?:.*?\/)?(?:(?:\w+_)?migrations?|db\/migrate|alembic\/versions))\//i],
  ["translations", /^((?:.*?\/)?(?:lang|locales?|i18n|translations))\/[a-z]{2}(?:[_-][A-Za-z]{2,4})?[./]/],
];

/** The end of the path of the folder into which shadcn/ui copies components, if `path` is its config. */
export function copiedComponents(path: string, read: (path: string) => string | undefined): RegExp | undefined {
  if (!/(^|\/)components\.json$/.test(path) || !read(path)?.includes('"aliases"')) return undefined;
  const alias = /"ui"\s*:\s*"[^"/]*\/([\w/-]+)"/.exec(read(path)!)?.[1] ?? "components/ui";
  return new RegExp(`^(${escapeRegExp(joinPath(folderOf(path), "x").slice(0, -1))}(?:.*?/)?${alias})/`);
}
