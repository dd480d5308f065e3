import type { MessagePort } from "node:worker_threads";
import { fromRecord } from "../../extract/fact-record.js";
import { createPolicy } from "../../guard/policy.js";
import { getOrCompute } from "../../model/collections.js";
import type { Facts } from "../../model/facts.js";
import { Pace } from "../../model/pace.js";
import { FileFlag } from "../../model/snapshot.js";
import type { IndexColumns } from "../../store/columns.js";
import { OwnFolder } from "../../store/own-folder.js";
import { PackStore } from "../../store/pack-store.js";
import { readAllowed, textOrNothing } from "../read.js";
import { createRepoFiles } from "../repo-files.js";
import { LostFacts } from "./draft.js";
import { loadModules, startLinking } from "./file-linker.js";
import { type LinkJob, type LinkReply, receiveColumns, sendColumns } from "./link-messages.js";
import { buildLinkRows } from "./link-rows.js";

export async function work(port: MessagePort, job: LinkJob): Promise<void> {
  const reply = await link(job);
  const rows = reply.batches.flatMap(([, columns]) => Object.values(columns));
  const moved = new Set(rows.flatMap((column) => ("buffer" in column ? (column.buffer as ArrayBuffer) : [])));
  port.postMessage(reply, [...moved]);
}

async function link(job: LinkJob): Promise<LinkReply> {
  const reply: LinkReply = { batches: [], learned: [], problems: [], texts: new Map(), reports: [] };
  const columns = receiveColumns(job.columns) as unknown as IndexColumns;
  // The files that git ignores are not among the columns' paths.
  const policy = createPolicy({ graftignore: job.graftignore, isGitIgnored: () => false });
  const repo = createRepoFiles(job.root, columns, job.languages, {
    read: (file) => getOrCompute(reply.texts, file, () => textOrNothing(() => readAllowed(job.root, policy, file))),
    report: (path, detail) => reply.reports.push([path, detail]),
  });
  const modules = await loadModules(repo, job.languages);
  const input = { repo, columns, modules, problems: reply.problems, ...factsIn(job.factFolder, columns) };
  const linking = startLinking(input, job.heapBytes);

  const all = [...job.batches.keys()];
  for (const batch of [...all.slice(...job.own), ...all.toReversed()]) {
    if (Atomics.exchange(job.taken, batch, 1)) continue;
    const rows = await buildLinkRows(job.batches[batch], linking, new Pace());
    reply.batches.push([batch, sendColumns(Object.entries(rows))]);
  }
  return { ...reply, learned: modules.learned() };
}

function factsIn(folder: string, { fileKey, fileFlags }: IndexColumns) {
  const packs = new PackStore(new OwnFolder(folder));
  packs.open();
  const decoded = new Map<number, Facts | undefined>();
  const decode = (file: number) => {
    if (fileFlags[file] & FileFlag.Skipped) return undefined;
    const record = packs.get(fileKey.at(file))?.value;
    const facts = record && fromRecord(record, true);
    if (!facts) throw new LostFacts();
    return facts;
  };
  return { facts: (file: number) => getOrCompute(decoded, file, decode), forgetFacts: () => decoded.clear() };
}
