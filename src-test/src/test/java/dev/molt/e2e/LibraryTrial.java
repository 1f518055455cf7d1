package dev.molt.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.apache.commons.io.function.IORunnable;

/**
 * Plays a library's workload under Molt, edits it on the way, and compares each frame with a {@link PlainRun}. An edit of a body or a field leaves the
 * result alone, but changes the mark that its method leaves, which shows that the new code runs and the old does not.
 */
final class LibraryTrial {
    enum Form {
        JAR,
        SCRIPTS
    }

    /** The difference is empty if every frame was equal. {@code waits} is the message of a save that waited, which ends the trial. */
    record Outcome(String difference, String waits, List<String> warnings) {}

    /** A method that is edited, and the class that gains a field. */
    private record Target(String name, String script, String className) {}

    private record Edit(String name, IORunnable save) {}

    /**
     * Begins the lines of a workload that the last edit adds: a member that the library finds by reflection, and its use. The plain run
     * has them from the start, so they must change nothing until {@code Marks.isLast}.
     */
    private static final String LATER = "//+ ";

    /** The frames between two edits, which Sim.java also knows. */
    private static final int BATCH = 20;

    private final TriedLibrary library;
    private final Form form;
    private final Game game;
    private final List<Target> targets = new ArrayList<>(
            List.of(new Target("driver", "trial/Work", "Work"), new Target("held", "trial/Work", "Held")));
    private final Map<String, String> marks = new TreeMap<>(Map.of("driver", "driver", "held", "held"));
    private final List<String> warnings = new ArrayList<>();
    private List<String> expected = List.of();
    private boolean addsMember;
    private String waits = "";
    private int frame;

    LibraryTrial(TriedLibrary library, Form form, Game game) {
        this.library = library;
        this.form = form;
        this.game = game;
    }

    Outcome run() throws IOException, ReflectiveOperationException {
        writeProject();
        String work = Files.readString(game.script("trial/Work"));
        addsMember = work.contains(LATER);
        int frames = BATCH * (1 + edits().size());
        game.edit("trial/Marks", "LAST_BATCH = 0", "LAST_BATCH = " + (frames - BATCH));
        expected = PlainRun.digests(library, game.save("trial/Work", work.replace(LATER, "")), frames);
        game.save("trial/Work", work);
        Running engine = game.startStill();
        String difference = play(engine);
        engine.kill();
        return new Outcome(difference, waits, warnings);
    }

    private String play(Running engine) throws IOException {
        if (!engine.errors().isEmpty()) {
            return "does not compile: " + engine.errors().get(0);
        }
        engine.ask("spawn a Sim");
        String difference = compareBatch(engine, "before any edit");
        for (Edit edit : edits()) {
            if (difference.isEmpty() && waits.isEmpty()) {
                edit.save().run();
                JsonNode reply = engine.exchange("reload");
                reply.path("result").path("warnings").forEach(warning -> warnings.add(warning.asText()));
                String error = reply.path("error").asText();
                waits = error.contains("the save waits") ? "after " + edit.name() + ": " + error : "";
                difference =
                        error.isEmpty() ? compareBatch(engine, "after " + edit.name()) : waits.isEmpty() ? error : "";
            }
        }
        return difference;
    }

    private List<Edit> edits() {
        List<Edit> edits = new ArrayList<>();
        for (Target target : targets) {
            edits.add(new Edit("a body edit in " + target.className(), () -> edit(target, false)));
            edits.add(new Edit("a new field in " + target.className(), () -> edit(target, true)));
        }
        if (addsMember) {
            edits.add(new Edit("a new member for the library to find", () -> game.edit("trial/Work", LATER, "")));
        }
        return edits;
    }

    private void edit(Target target, boolean addsField) throws IOException {
        String name = target.name();
        if (addsField) {
            // The field is transient so that a serializer's output stays the same.
            insert(
                    target.script(),
                    "(?m)^\\s*(public |static |final |abstract )*class " + target.className() + "\\b",
                    "private transient int added = 7;");
            game.edit(target.script(), '"' + name + " edited\"", '"' + name + " \" + added");
        } else {
            game.edit(target.script(), "ran(\"" + name + '"', "ran(\"" + name + " edited\"");
        }
        marks.put(name, name + (addsField ? " 7" : " edited"));
    }

    private String compareBatch(Running engine, String when) throws IOException {
        engine.ask("step " + BATCH);
        JsonNode suspended = engine.status("suspended");
        if (!suspended.isEmpty()) {
            return "throws " + when + ": "
                    + engine.log()
                            .lines()
                            .filter(line -> line.startsWith("error: "))
                            .findFirst()
                            .orElse("");
        }
        String[] digests = engine.text("a.Sim.digests").split(" ", -1);
        for (int i = 0; i < BATCH; i++) {
            if (!digests[i].equals(expected.get(frame++))) {
                return "frame " + frame + " differs " + when;
            }
        }
        String ran = engine.text("a.Sim.marks");
        return ran.equals(String.join(",", marks.values())) ? "" : "old code runs " + when + ": " + ran;
    }

    private void writeProject() throws IOException {
        game.save("trial/Work", resource(library + "/Work"))
                .save("trial/Sim", resource("Sim"))
                .save("trial/Marks", resource("Marks"));
        List<Path> jars = library.jars();
        for (Path jar : jars.subList(form == Form.JAR ? 0 : 1, jars.size())) {
            game.write("libs/" + jar.getFileName(), Files.readAllBytes(jar));
        }
        if (form == Form.SCRIPTS) {
            unpackSources();
            insert(
                    library.editedFile,
                    "public\\s+(final\\s+)?" + library.editedMethod,
                    "trial.Marks.ran(\"library\");");
            targets.add(new Target(
                    "library",
                    library.editedFile,
                    Path.of(library.editedFile).getFileName().toString()));
            marks.put("library", "library");
        }
    }

    /** The folders named {@code emu} hold second versions of classes, for GWT. */
    private void unpackSources() throws IOException {
        try (ZipFile jar = new ZipFile(library.sources().toFile())) {
            for (ZipEntry entry : Collections.list(jar.entries())) {
                String name = entry.getName();
                if (name.endsWith(".java") && !name.endsWith("module-info.java") && !name.contains("/emu/")) {
                    // Decoding replaces the bytes that are not UTF-8, which a script may not have.
                    game.write(
                            "scripts/" + name,
                            new String(jar.getInputStream(entry).readAllBytes(), UTF_8));
                }
            }
        }
    }

    /** Puts the text after the first brace that follows the pattern. */
    private void insert(String script, String pattern, String text) throws IOException {
        String source = Files.readString(game.script(script));
        Matcher head = Pattern.compile(pattern + "[^{;]*\\{").matcher(source);
        assertThat(head.find()).as("%s has %s", script, pattern).isTrue();
        game.save(script, source.substring(0, head.end()) + text + source.substring(head.end()));
    }

    private static String resource(String name) throws IOException {
        try (InputStream in = requireNonNull(LibraryTrial.class.getResourceAsStream("/libraries/" + name + ".java"))) {
            return new String(in.readAllBytes(), UTF_8);
        }
    }
}
