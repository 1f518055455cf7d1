package dev.molt.internal.reload.rename;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.molt.MoltException;
import dev.molt.internal.core.json.BadValue;
import dev.molt.internal.core.json.Json;
import dev.molt.internal.core.json.JsonFile;
import dev.molt.internal.core.project.AtomicFile;
import dev.molt.internal.core.project.Project;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.stream.Collectors;

/** {@code renames.json}: the inferred renames that stored scenes or saved games still need. */
record RenamesFile(Project project) {
    static final String NAME = "renames.json";
    private static final int FORMAT = 1;

    Set<Rename> read() {
        Set<Rename> renames = new LinkedHashSet<>();
        if (!Files.exists(path())) {
            return renames;
        }
        JsonFile file = new JsonFile(NAME, JsonFile.content(NAME, path()));
        JsonNode entries = file.root().path("renames");
        if (file.root().path("format").asInt() != FORMAT) {
            throw file.refusal(
                    new BadValue("this Molt reads format " + FORMAT + ". Correct the number, or use a newer Molt.")
                            .under("format"));
        }
        if (!entries.isArray()) {
            throw file.refusal(
                    new BadValue("a list is needed here. Correct it, or restore the file.").under("renames"));
        }
        for (int i = 0; i < entries.size(); i++) {
            JsonNode entry = entries.get(i);
            if (!isName(entry.path("class"))
                    || !isName(entry.path("was"))
                    || entry.has("field") && !isName(entry.get("field"))) {
                throw file.refusal(new BadValue(
                                "an entry needs the names \"class\" and \"was\", and may have \"field\". Correct it, or remove it.")
                        .under(i)
                        .under("renames"));
            }
            Name to = new Name(
                    entry.get("class").asText().replace('.', '/'),
                    entry.path("field").asText());
            String was = entry.get("was").asText();
            renames.add(new Rename(to.isClass() ? Name.ofClass(was.replace('.', '/')) : new Name(to.type(), was), to));
        }
        return renames;
    }

    /** Writes the file, or deletes it if there are no renames. */
    void write(Set<Rename> renames) {
        try {
            if (renames.isEmpty()) {
                Files.deleteIfExists(path());
            } else {
                String text = renames.stream()
                        .map(RenamesFile::line)
                        .collect(Collectors.joining(
                                ",\n  ", "{\"format\": " + FORMAT + ", \"renames\": [\n  ", "\n]}\n"));
                AtomicFile.writeSynced(project, path(), text.getBytes(StandardCharsets.UTF_8));
            }
        } catch (IOException e) {
            throw new MoltException(NAME + " cannot be written: " + e + ".", e);
        }
    }

    private Path path() {
        return project.root().resolve(NAME);
    }

    private static boolean isName(JsonNode value) {
        return value.isTextual() && !value.asText().isBlank();
    }

    private static String line(Rename rename) {
        ObjectNode entry = Json.object().put("class", rename.to().type().replace('/', '.'));
        return Json.line(
                rename.to().isClass()
                        ? entry.put("was", rename.from().type().replace('/', '.'))
                        : entry.put("field", rename.to().field())
                                .put("was", rename.from().field()));
    }
}
