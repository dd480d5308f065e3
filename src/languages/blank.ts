/** As many spaces, with the line breaks kept, so that rewriting a text moves nothing in it. */
export function blank(text: string): string {
  return text.replace(/[^\r\n]/g, " ");
}
