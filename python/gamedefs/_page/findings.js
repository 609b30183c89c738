// All the findings as one list, and how a finding looks anywhere.

const FINDING_COLUMNS = ["severity", "code", "file", "message", "help"];

function describeTally(tally) {
  return SEVERITIES.filter((severity) => tally[severity])
    .map((severity) => count(tally[severity], severity))
    .join(", ");
}

function drawFinding({ severity, code, message, help }) {
  return [
    span("severity", severity),
    " ",
    span("message", message),
    " ",
    span("code", code),
    help && span("advice", " ", help),
  ];
}

function findingsView(data, parts) {
  const view = { entry: "findings", title: "Findings" };
  if (!data.findings.length) return { ...view, parts: [heading("Findings", statusLine("Nothing found"))] };

  const pathOf = (finding) => (finding.link ? data.files[finding.link[0]].path : finding.file);
  const draw = (finding) => {
    const path = pathOf(finding);
    const place =
      path && element("div.place", {}, rowLink(addressOfLink(data, finding.link), placeName(path, finding.line)));
    return element(`div.result.${finding.severity}`, {}, element("div", {}, drawFinding(finding)), place);
  };
  const activate = (finding) => finding.link && go(addressOfLink(data, finding.link));
  const list = new List({ label: "Findings", rowHeight: 53, draw, activate });
  const gravestFirst = SEVERITIES.flatMap((severity) =>
    data.findings.filter((finding) => finding.severity === severity),
  );

  const facts = statusLine();
  const show = () => {
    const { accepts, complaint } = rowFilter(filter.value, FINDING_COLUMNS);
    const isChosen = (finding) =>
      ["", finding.severity].includes(severities.value) && ["", finding.code].includes(codes.value);
    const cellsOf = (finding) => [finding.severity, finding.code, pathOf(finding), finding.message, finding.help];
    list.setItems(gravestFirst.filter((finding) => isChosen(finding) && accepts(cellsOf(finding))));
    facts.textContent = share(list.items.length, data.findings.length, "finding") + complaint;
  };
  const change = () => {
    show();
    amendAddress({ findings: severities.value || "all", code: codes.value, filter: filter.value });
  };
  const chooser = (label, key, chosen) => {
    const groups = new Map();
    for (const finding of gravestFirst) addTo(groups, finding[key], finding);
    const options = [...groups].map(([value, { length }]) =>
      element("option", { value, selected: value === chosen ? "" : null }, `${value} (${length.toLocaleString("en")})`),
    );
    const any = element("option", { value: "" }, `Any ${label.toLowerCase()}`);
    return element("select", { "aria-label": label, onchange: change }, any, options);
  };
  const severities = chooser("Severity", "severity", parts.get("findings"));
  const codes = chooser("Rule", "code", parts.get("code"));
  const filter = filterBox("Filter findings", "Filter", parts.get("filter"), list, change);
  return { ...view, list, parts: [heading("Findings", facts, severities, codes, filter), list.element], start: show };
}
