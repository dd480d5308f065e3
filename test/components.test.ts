import { expect, test } from "vitest";
import { extractFacts, loadLanguage } from "../src/extract/extract.js";
import { languageOfPath } from "../src/languages/registry.js";
import { checkBindings, splitFixture } from "./support/bindings.js";

const LIBRARY = `
//- lib.ts
export interface Seat { row: number; name: string }
export const seats: Seat[] = [];
export const item = 1;
export function book(n: number) {}
export function vFocus() {}
`;

const VUE = `${LIBRARY}//- SeatRow.vue
<template><p>row</p></template>
//- Hall.vue
<template>
  <p title="book">book {{ book(item) }}</p>
//          ^ !lib.ts#book
//                ^ !lib.ts#book
//                        ^ lib.ts#book
  <seat-row :key="item.row" v-for="(item, i) in seats" @click="book(i); close()" />
// ^ SeatRow.vue#default
//                ^ !lib.ts#item
//                     ^ lib.ts#Seat.row
//                                              ^ lib.ts#seats
//                                                                      ^ close
  <SeatRow #default="{ a: item = 1 }" :n="item > 1" v-focus>{{ item }}<br></SeatRow>
// ^ SeatRow.vue#default
//                                        ^ lib.ts#item
//                                                  ^ lib.ts#vFocus
//                                                             ^ !lib.ts#item
  <i v-for="{ name } of seats" :item>{{ { a: name } }}</i>
//            ^ lib.ts#Seat.name
//                              ^ lib.ts#item
  <!-- {{ item }} -->
//        ^ !lib.ts#item
</template>
<script lang="ts">
import { book, item, seats, vFocus, type Seat } from "./lib";
</script>
<script setup lang="ts" generic="T extends Array<Seat>">
//                                               ^ lib.ts#Seat
import SeatRow from "./SeatRow.vue";
function close() { book(1) } // done</script>
//                 ^ lib.ts#book
<style>p { width: v-bind(item) }</style>
//                       ^ lib.ts#item
//- app/components/seat/SeatCard.vue
<template><p /></template>
//- app/components/seat/Badge.vue
<template><p /></template>
//- app/pages/index.vue
<template><SeatCard /><lazy-seat-badge /></template>
//         ^ app/components/seat/SeatCard.vue#default
//                     ^ app/components/seat/Badge.vue#default
//- Options.vue
<template><a @click="save">x</a></template>
//                   ^ save
<script>
export default { methods: { save() {} } };
</script>
`;

const SVELTE = `${LIBRARY}//- Row.svelte
{1}
//- Hall.svelte
<script lang="ts">
  import { book, item, seats, vFocus } from "./lib";
  import Row from "./Row.svelte";
  const count = make();
</script>
{#each seats as item, i (item.row)}
//     ^ lib.ts#seats
//                            ^ lib.ts#Seat.row
  {@const book = item.name}
//                    ^ lib.ts#Seat.name
  <Row {item} on:click={() => { if (i > 1) book("}") }} use:vFocus />
// ^ Row.svelte#default
//      ^ !lib.ts#item
//                                         ^ !lib.ts#book
//                                                          ^ lib.ts#vFocus
{:else}
  <p class="a {item}">it's {$count}</p>
//             ^ lib.ts#item
//                           ^ count
{/each}
{#snippet cell(item: number)}{item}{/snippet}{item}
//                            ^ !lib.ts#item
//                                            ^ lib.ts#item
`;

const ASTRO = `${LIBRARY}//- Row.astro
<p>row</p>
//- Hall.astro
---
import { book, item, seats } from "./lib";
import Row from "./Row.astro";
---
<ul title="{item}" {...book(item)}>
//          ^ !lib.ts#item
//                     ^ lib.ts#book
  {seats.map((item) => <li>it's <br> {item.name}</li><Row n={item} />)}
//                                    ^ !lib.ts#item
//                                         ^ lib.ts#Seat.name
//                                                    ^ Row.astro#default
  {/* none */}{item < 2 && <b>{item}</b>}
//                             ^ lib.ts#item
</ul>
<script>
  import { vFocus } from "./lib";
  vFocus();
//^ lib.ts#vFocus
</script>
`;

test.each([
  ["Vue", VUE],
  ["Svelte", SVELTE],
  ["Astro", ASTRO],
])("%s: scripts and markup bind at their true places", async (_, fixture) => {
  await checkBindings(fixture);
  for (const [path, text] of Object.entries(splitFixture(fixture))) {
    const language = languageOfPath(path)!;
    await loadLanguage(language);
    const facts = extractFacts(language, text);
    expect(facts.errorLines).toEqual([]);
    expect(extractFacts(language, text.replaceAll("\n", "\r\n")).refs).toEqual(facts.refs);
    for (let end = 0; end < text.length; end += 13)
      expect(extractFacts(language, text.slice(0, end)).lines).toBeGreaterThan(0);
  }
});

test.each([
  ["a.vue", '<template><p class="one">{{ a }}</p></template>'],
  ["a.svelte", "<script>let a</script><p>{a} one</p>"],
  ["a.astro", "---\nlet a\n---\n{a && <p>one</p>}"],
])("a change to the plain markup of %s is a change to the component", async (path, text) => {
  const language = languageOfPath(path)!;
  await loadLanguage(language);
  const hashOf = (source: string) => extractFacts(language, source).symbols[0].bodyHash;
  expect(hashOf(text.replace("one", "two"))).not.toBe(hashOf(text));
});
