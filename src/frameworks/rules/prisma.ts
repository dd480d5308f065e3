import { capitalized } from "../../model/spelling.js";
import { nearest } from "../code.js";
import { Opaque } from "../evaluation/values.js";
import { queries } from "../links/queries.js";

export const links = [
  queries({
    calls:
      /^(find(Many|(Unique|First)(OrThrow)?)|(create|update|delete)(Many(AndReturn)?)?|upsert|count|aggregate|groupBy)$/,
    // The client has a property for each model.
    model({ name, receiver, args, file, at }, links) {
      const isQuery =
        /^find[MUF]/.test(name) ||
        args.option("where", "data", "by") !== undefined ||
        !args.list.length ||
        name.endsWith("Many");
      if (!(receiver instanceof Opaque) || receiver.args || receiver.of === undefined || !isQuery) return undefined;
      const names = new Set([capitalized(receiver.name), receiver.name]);
      const models = [...names]
        .flatMap((each) => links.code.named(each, ["struct"]))
        .filter(({ path }) => path.endsWith(".prisma"));
      const model = nearest(links.path, models, ({ path }) => path);
      if (model) links.add(receiver.place ?? { file, at }, model);
      return model;
    },
    options:
      /^(where|data|select|include|omit|orderBy|cursor|distinct|by|having|AND|OR|NOT|some|every|none|is|isNot|set|(dis)?connect|connectOrCreate|(create|update|delete)(Many)?|upsert|_(count|sum|avg|min|max))$/,
  }),
];
