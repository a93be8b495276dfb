// Each kind of file, through the workers. crates/linda-documents tests the rules for text in detail.
import assert from "node:assert/strict";
import { test } from "node:test";
import { withLinda } from "../support/browser.js";
import { at, docx, hold, ods, paragraph, parse, pdf, photo, png, xlsx, zip } from "../support/documents.js";
import { FORM } from "../support/engine.js";

const textOf = async (page, ...file) => {
  const { text, info } = await parse(page, ...file);
  return text ?? info;
};

/** The pictures in a request to the model. */
const imagesIn = ({ messages }) =>
  messages.flatMap(({ content }) =>
    Array.isArray(content) ? content.flatMap((part) => part.image_url?.url ?? []) : [],
  );

test("a table is the same from CSV, XLSX and ODS, whatever the name says", async (t) => {
  const { page } = await withLinda(t, FORM);
  const table = "| Name | Born | Fee |\n| --- | --- | --- |\n| Zoë & Co | 1990-03-07 | 12.5 |\n";
  const rows = [
    ["Name", "Born", "Fee"],
    ["Zoë & Co", new Date("1990-03-07"), 12.5],
  ];
  const csv = "Name;Born;Fee\r\nZoë & Co;1990-03-07;12.5\r\n";
  assert.equal(await textOf(page, "a.xls", csv, "application/vnd.ms-excel"), table);
  assert.equal(await textOf(page, "a.txt", Buffer.from(`\ufeff${csv.replaceAll(";", "\t")}`, "utf16le")), table);
  assert.equal(await textOf(page, "a.csv", xlsx({ People: rows }), "text/csv"), `## People\n${table}`);
  assert.equal(await textOf(page, "a.zip", ods({ People: rows })), `## People\n${table}`);
  assert.match((await parse(page, "a.csv", xlsx({ People: rows }), "text/csv")).info, /spreadsheetml\.sheet/);
});

test("a workbook gives its visible sheets, with titles above and leading zeros kept", async (t) => {
  const { page } = await withLinda(t, FORM);
  const sheets = {
    Places: [["Our offices"], [], [null, "City", null, "ZIP"], [null, "Boston", null, { zip: 2134 }]],
    Blank: [],
    "(Salaries)": [["Secret", 1]],
    Notes: [["Call first"]],
  };
  assert.equal(
    await textOf(page, "a.xlsx", xlsx(sheets)),
    "## Places\nOur offices\n\n| City | ZIP |\n| --- | --- |\n| Boston | 02134 |\n\n## Notes\nCall first\n",
  );
});

test("a card's quoted-printable value is decoded as it declares", async (t) => {
  const { page } = await withLinda(t, FORM);
  const card = "BEGIN:VCARD\r\nFN;CHARSET=windows-1251;ENCODING=QUOTED-PRINTABLE:=C8=E2=E0=ED\r\nEND:VCARD\r\n";
  assert.equal(await textOf(page, "a.vcf", card), "Full name: Иван\n");
});

test("a Word file gives its headers, body, tables, text boxes, controls and notes, and nothing unseen", async (t) => {
  const { page } = await withLinda(t, FORM);
  const run = (text, style = "") => `<w:r><w:rPr>${style}</w:rPr><w:t xml:space="preserve">${text}</w:t></w:r>`;
  const row = (...cells) => `<w:tr>${cells.map((cell) => `<w:tc>${paragraph(cell)}</w:tc>`).join("")}</w:tr>`;
  const box = `<w:txbxContent>${paragraph("In a box")}</w:txbxContent>`;
  const control = (data) => `<w:r><w:fldChar><w:ffData>${data}</w:ffData></w:fldChar></w:r>`;
  const body = [
    `<w:pPr><w:pStyle w:val="berschrift2"/></w:pPr>${run("Pro")}${run("file")}`,
    `<w:pPr><w:tabs><w:tab w:pos="900"/></w:tabs></w:pPr>${run("Name:")}<w:r><w:tab/></w:r>${run("Zo&#235; &amp; Co")}`,
    `${run("Acme")}<w:r><w:tab/></w:r>${run("2020")}<w:r><w:br/></w:r>${run("Berlin")}<w:r><w:footnoteReference w:id="2"/></w:r>`,
    `<w:pPr><w:numPr><w:numId w:val="1"/></w:numPr></w:pPr><w:del>${run("Old")}</w:del><w:ins>${run("New")}</w:ins>${run("Unseen", "<w:vanish/>")}`,
    `${run("Around ")}<w:r><mc:AlternateContent><mc:Choice>${box}</mc:Choice><mc:Fallback>${box}</mc:Fallback></mc:AlternateContent></w:r>${run("it")}`,
    `${run("Phone: ")}<w:sdt><w:sdtPr><w:showingPlcHdr/></w:sdtPr><w:sdtContent>${run("Click here")}</w:sdtContent></w:sdt>`,
    `${control('<w:checkBox><w:default w:val="0"/><w:checked/></w:checkBox>')}${run("Plan: ")}${control('<w:ddList><w:result w:val="1"/><w:listEntry w:val="Free"/><w:listEntry w:val="Pro"/></w:ddList>')}`,
    `<w:hyperlink r:id="site">${run("Portfolio")}</w:hyperlink>`,
  ].map((inside) => `<w:p>${inside}</w:p>`);
  const file = docx(`${body.join("")}<w:tbl>${row("Born", "1990")}${row("City", "Köln")}</w:tbl>`, {
    links: { site: "https://zoe.example/work" },
    parts: {
      styles: '<w:style w:styleId="berschrift2"><w:name w:val="heading 2"/></w:style>',
      footer: paragraph("At the foot"),
      header: paragraph("zoe@example.com"),
      footnotes: `<w:footnote w:type="separator" w:id="0"><w:p/></w:footnote><w:footnote w:id="2">${paragraph("Remote")}</w:footnote>`,
    },
  });
  assert.deepEqual((await textOf(page, "cv.doc", file)).split("\n").filter(Boolean), [
    "zoe@example.com",
    "## Profile",
    "Name: Zoë & Co",
    "Acme | 2020",
    "Berlin[^2]",
    "- New",
    "In a box",
    "Around it",
    "Phone:",
    "☒ Plan: Pro",
    "Portfolio",
    "| Born | 1990 |",
    "| --- | --- |",
    "| City | Köln |",
    "Link: https://zoe.example/work",
    "[^2]: Remote",
    "At the foot",
  ]);
});

test("a PDF gives its pages in order, upright and without a name", async (t) => {
  const { page } = await withLinda(t, FORM);
  const turned = {
    keys: "/Rotate 90",
    content: `q 0 1 -1 0 842 0 cm ${at(50, 400, "Landscape")}${at(50, 414, "page")} Q`,
  };
  const { text, info } = await parse(
    page,
    "upload",
    Buffer.concat([Buffer.from("\r\n"), pdf([["Name: Zoë", "Köln"], [], turned])]),
  );
  assert.equal(
    text,
    "Name: Zoë\nKöln\n\n## Page 2\n[No text was read from this page.]\n\n## Page 3\nLandscape\npage\n",
  );
  assert.match(info, /application\/pdf.*pages: 3/is);
});

test("a Japanese PDF with no embedded font is read through one pack of character maps", async (t) => {
  const { page, site } = await withLinda(t, FORM);
  assert.equal(
    await textOf(page, "a.pdf", pdf([{ content: "BT /J 12 Tf 50 700 Td <8e52936391be9859> Tj ET" }])),
    "山田太郎\n",
  );
  assert.deepEqual(
    site.requested.filter((path) => path.endsWith(".zip")),
    ["/linda/pdf-cmaps-ja.zip"],
  );
});

test("Arabic is in reading order, ligatures and presentation forms included", async (t) => {
  const { page } = await withLinda(t, FORM);
  const glyphs = { a: "م", b: "لا", c: "س", d: "\ufefc", e: "\ufeb3", f: "" };
  const content = "BT /G 12 Tf 50 700 Td (abc) Tj 0 -14 Td (afde) Tj ET";
  assert.equal(await textOf(page, "a.pdf", pdf([{ content }], { glyphs })), "سلام\nسلام\n");
});

test("a PDF form gives what was filled in, and no password", async (t) => {
  const { page } = await withLinda(t, FORM);
  const field = (y, keys) => `/Subtype /Widget /Rect [150 ${838 - y} 300 ${854 - y}] ${keys}`;
  const radio = (x, state) =>
    `/Subtype /Widget /Rect [${x} 598 ${x + 10} 608] /FT /Btn /Ff 32768 /T (r) /TU (Size) /V /Large /AP << /N << /${state} null >> >>`;
  const captions = ["Surname:", "Country", "Newsletter", "Terms", "PIN", "Town:"];
  const annotations = [
    field(100, "/FT /Tx /T (f1) /V <FEFF004D00FC006C006C00650072>"),
    field(120, "/FT /Ch /T (f2) /Opt [[(DE) (Germany)] [(FR) (France)]] /V (DE)"),
    field(140, "/FT /Btn /T (f3) /V /On /AS /On /AP << /N << /On null /Off null >> >>"),
    field(160, "/FT /Btn /T (f4) /V /Off /AP << /N << /On null /Off null >> >>"),
    field(180, "/FT /Tx /Ff 8192 /T (f5) /V (9876)"),
    "/Subtype /FreeText /Rect [150 636 300 652] /DA (/F 10 Tf) /Contents (Leeds)",
    radio(150, "Small"),
    radio(250, "Large"),
    "/Subtype /Link /Rect [0 0 9 9] /A << /S /URI /URI (https://zoe.example/) >>",
  ];
  const content = captions.map((caption, row) => at(50, 100 + row * 20, caption)).join("");
  const text = await textOf(page, "form.pdf", pdf([{ content, annotations }]));
  assert.equal(
    text.slice(text.indexOf("Town")),
    "Town: Leeds\n\nSurname: Müller\nCountry: Germany\nNewsletter: Yes\nSize: Large\n\nLink: https://zoe.example/\n",
  );
});

test("what the browser prints is read in order: columns, a sidebar, dates in the margin and a table", async (t) => {
  const { page } = await withLinda(t, FORM);
  const printer = await page.context().newPage();
  const print = async (html) => {
    await printer.setContent(`<body style="font: 14px/1.3 sans-serif; margin: 40px">${html}`);
    return textOf(page, "printed.pdf", await printer.pdf());
  };
  const words = Array.from({ length: 420 }, (_, index) => `word${index}`).join(" ");
  for (const style of ["columns: 2", "columns: 3; text-align: justify; column-gap: 2em"]) {
    const text = await print(
      `<h1 style="text-align: center">A long title over all</h1><div style="${style}">${words}</div><p>The end`,
    );
    assert.equal(text.replace(/[\s|]+/g, " "), `# A long title over all ${words} The end `, style);
  }

  const job = (title, years) =>
    `<div style="display: flex; justify-content: space-between"><b>${title}</b>${years}</div><ul><li>Did one thing well<li>Did another</ul>`;
  const cv = await print(`<h1 style="letter-spacing: 0.12em">Priya Patel</h1><div style="display: flex; gap: 30px">
    <div style="width: 180px"><h3>Contact</h3>priya@example.com<br>020 7946 0000<br>London<h3 style="letter-spacing: 0.3em">Skills</h3>Rust<br>Go</div>
    <div style="flex: 1"><h3>Experience</h3>${job("Lead, Acme", "2022-2026")}${job("Senior, Initech", "2019-2022")}${job("Junior, Hooli", "2017-2019")}</div></div>`);
  assert.deepEqual(
    cv.split("\n").filter((line) => line && !line.includes("Did")),
    [
      "# Priya Patel",
      "### Contact",
      "priya@example.com",
      "020 7946 0000",
      "London",
      "### Skills",
      "Rust",
      "Go",
      "### Experience",
    ].concat(["Lead, Acme | 2022-2026", "Senior, Initech | 2019-2022", "Junior, Hooli | 2017-2019"]),
  );

  const rows = ["Item | Count | Price", "Green tea | 2 | 4.50", "Lemon cake | 1 | 3.20", "Water | 12 | 0.90"];
  const cells = rows.map((row) => `<tr><td>${row.replaceAll(" | ", "<td>")}`).join("");
  assert.equal(await print(`<table width="100%">${cells}</table>`), `${rows.join("\n")}\n`);
});

test("an archive gives each file under its name, and says which it could not read", async (t) => {
  const { page } = await withLinda(t, FORM);
  await page.evaluate(() => linda.parser("own", () => "From the owner's parser"));
  const files = {
    "me/cv.pdf": pdf([["Name: Priya"]]),
    "me/": "",
    "__MACOSX/me/._cv.pdf": "\0\0",
    "Brief für Sie.docx": docx(paragraph("Dear Sam")),
    "a.own": "\0",
    "more.zip": zip({ "a.txt": "Deeper" }),
    "tool.exe": "MZ\0\x03",
  };
  assert.match(
    await textOf(page, "all.zip", zip(files)),
    /^# me\/cv.pdf\nName: Priya\n\n# Brief für Sie.docx\nDear Sam\n\n# a.own\nFrom the owner's parser\n\n# more.zip\n\[Not read: it is an archive inside.*\]\n\n# tool.exe\n\[Not read: it is not a kind.*\]\n$/,
  );
});

test("the owner's parser gets a file of its type under a wrong name too", async (t) => {
  const { page } = await withLinda(t, FORM);
  await page.evaluate(() => linda.parser("application/rtf", ({ name, type }) => `${name} is ${type}`));
  assert.equal(await textOf(page, "cv.doc", "{\\rtf1 Hello}", "application/msword"), "cv.doc is application/rtf");
});

test("with policy.images a model gets reduced copies of pictures and scans, and of no other page", async (t) => {
  const { page, model, read } = await withLinda(t, FORM, { script: ["Seen."], config: { policy: { images: true } } });
  const jpeg = await photo(page, ["Scanned"]);
  await hold(page, [
    ["big.png", png(4_000, 1_000)],
    ["scan.pdf", pdf([["Short"], { jpeg, content: at(50, 800, "Scanned with an app") }, []])],
  ]);
  await page.evaluate(() => linda.send("Look", { files }));
  assert.equal(await read("/user/files/1/parsed/text.md"), "[This is a picture of 4000 × 1000 pixels.]\n");
  const describe = async (url) => {
    const picture = await createImageBitmap(await (await fetch(url)).blob());
    const context = new OffscreenCanvas(picture.width, picture.height).getContext("2d");
    context.drawImage(picture, 0, 0);
    const hasInk = context.getImageData(0, 0, picture.width, picture.height / 4).data.some((level) => level < 60);
    return [url.slice(0, 15), picture.width, picture.height, hasInk];
  };
  assert.deepEqual(await Promise.all(imagesIn(model.requests[0]).map((url) => page.evaluate(describe, url))), [
    ["data:image/jpeg", 1568, 392, false],
    ["data:image/jpeg", 1108, 1568, true],
  ]);
});

test("a model is told when it gets only some pages of a scan", async (t) => {
  const { page, model } = await withLinda(t, FORM, { script: ["Seen."], config: { policy: { images: true } } });
  const jpeg = await photo(page, ["Scanned"]);
  await hold(page, [["scan.pdf", pdf(Array(6).fill({ jpeg }))]]);
  await page.evaluate(() => linda.send("Look", { files }));
  assert.equal(imagesIn(model.requests[0]).length, 5);
  assert.match(JSON.stringify(model.requests[0].messages), /Only 5 of its 6 pages come with this message/);
});

test("without it, no picture leaves the page", async (t) => {
  const { page, model, read } = await withLinda(t, FORM, { script: ["Sorry."] });
  await hold(page, [["a.png", png(40, 30), "image/png"]]);
  await page.evaluate(() => linda.send("Look", { files }));
  assert.match(await read("/user/files/1/info.md"), /a picture of 40 × 30 pixels, and no text is read/);
  assert.deepEqual(imagesIn(model.requests[0]), []);
});
