// What a slice must hold for links by name. A row counts only in a file whose text shows that it may apply, so other
// files pay one search for it.

export interface LinkWatch {
  where: RegExp;
  /** As `Watches.calls`. */
  calls?: string;
  /** The same for names so common that they count only where `arguments` matches the text after them. */
  verbs?: string;
  arguments?: RegExp;
  /** Matches the whole text of the strings to keep. */
  texts?: RegExp;
  /** Rules go by such a file's symbols, so it needs a task even if none of its code is kept. */
  always?: boolean;
}

const TEMPLATE_FILE: LinkWatch = {
  where: /\.(html|j2|jinja2?|njk|twig|gohtml|tmpl)["'`]/,
  texts: /[\w@./-]+\.(?:html|j2|jinja2?|njk|twig|gohtml|tmpl)/,
};

// biome-ignore format: one line for each
export const LINK_WATCHES: Record<string, LinkWatch[]> = {
  python: [
    { ...TEMPLATE_FILE, calls: "render_template" },
    { where: /django|\.objects\b|rest_framework/, verbs: "a?(get|create|update) values", arguments: /\(\s*(?:\w+=|Q\(|(?<=values\(\s*)["'])/, calls: "a?(get_or_create|update_or_create|latest|earliest|aggregate|bulk_update) filter exclude annotate order_by values_list only defer distinct select_related prefetch_related get_(object|list)_or_404 Q ForeignKey (OneToOne|ManyToMany)Field render render_to_string TemplateResponse simple_tag inclusion_tag tag" },
    { where: /update_fields/, calls: "a?save" },
    { where: /class Meta\b|ModelAdmin/, always: true },
    { where: /django|celery|patch|INSTALLED_APPS|MIDDLEWARE|ROOT_URLCONF/, texts: /[a-z_]\w*(?:[.:][A-Za-z_]\w*)+(?<!\.(?:com|org|net|io|json|txt|py))/ },
    { where: /sqlalchemy|filter_by|relationship\(/, calls: "filter_by values order_by relationship" },
    { where: /celery|_task\b|\.task\b/, calls: "task shared_task send_task signature" },
    { where: /template_(filter|global)/, calls: "*template_(filter|global)" },
  ],
  javascript: [
    { where: /[pP]risma|typeorm|Repository|\.find(Many|Unique|First|One)/, calls: "find(Many|Unique|First|One|By|AndCount)* find (create|update|delete)(Many*)? upsert (count|exists)(By)? aggregate groupBy softDelete (in|de)crement createQueryBuilder (and|or)?[wW]here (left|inner)Join* (add)?([oO]rderBy|[sS]elect|[gG]roupBy)" },
    { where: /\.emit\w*\(|\.(on|once|addListener)\(\s*(["'`]|[A-Z]\w*[._])|@(OnEvent|\w+Pattern)/, calls: "on once addListener emit emitAsync OnEvent (Event|Message)Pattern" },
    { where: /ClientProxy|ClientKafka/, calls: "send emit" },
    { where: /@nestjs\/cqrs/, calls: "execute publish apply", always: true },
    { where: /ipc[MR.]|webContents|electron/, calls: "on once handle handleOnce invoke send sendSync reply", texts: /[\w./-]+\.(?:[cm]?[jt]s|html)/ },
    { where: /@tauri-apps|__TAURI/, calls: "invoke listen once emit emitTo" },
    { where: /Queue\b|\bbull/, calls: "Queue Bull Worker add addBulk process Processor Process InjectQueue" },
  ],
  go: [TEMPLATE_FILE, { where: /Template|Render\(|\.HTML\(/, calls: "ExecuteTemplate [Rr]ender* HTML Set" }, { where: /FuncMap\{/, texts: /\w+(?=":)/ }],
  rust: [{ where: /tauri/, calls: "command emit emit_to emit_all listen listen_global" }],
  java: [
    { where: /@Controller\b|ModelAndView/, calls: "addAttribute addObject put ModelAndView setViewName", texts: /[\w/-]+/ },
    { where: /(Kafka|Rabbit|Jms)(Listener|Template)/, calls: "(Kafka|Rabbit|Jms)Listener send convertAndSend" },
    { where: /publishEvent|EventListener/, calls: "publishEvent (Transactional)?EventListener" },
    { where: /\b(forName|loadClass)\(/, texts: /(?:\w+\.){2,}[A-Z][\w$]*/ },
  ],
  csharp: [
    { where: /View\(|Partial\(/, calls: "View PartialView Partial" },
    { where: /[Mm]ediator|ISender|IPublisher/, calls: "Send Publish CreateStream" },
    { where: /Handler</, always: true },
  ],
  php: [
    TEMPLATE_FILE,
    { where: /view\(|View::|markdown\(/, calls: "view make markdown with" },
    { where: /\b(event|dispatch\w*)\(/, calls: "event dispatch*" },
    { where: /function handle\(\s*[\w\\]/, always: true },
  ],
  ruby: [
    { where: /render|layout/, calls: "render render_to_string layout" },
    { where: /class [\w:]+(Controller|Mailer)\b/, always: true },
    { where: /perform_/, calls: "perform_(later|now|async|in|at)" },
  ],
};
