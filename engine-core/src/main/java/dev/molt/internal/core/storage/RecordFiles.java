package dev.molt.internal.core.storage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.molt.MoltException;
import dev.molt.internal.core.json.BadValue;
import dev.molt.internal.core.json.Json;
import dev.molt.internal.core.json.JsonFile;
import dev.molt.internal.core.property.RecordJson;
import dev.molt.internal.core.report.Wording;
import dev.molt.storage.Storage;
import java.util.Arrays;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Stores records of one class as JSON files. It uses only the storage's methods for bytes, so the history and replays
 * treat a record as they treat any saved game.
 */
final class RecordFiles<R extends Record> {
    private final Storage storage;
    private final Consumer<String> warnings;
    private final RecordJson<R> records;

    RecordFiles(Storage storage, Consumer<String> warnings, Class<R> type) {
        this.storage = storage;
        this.warnings = warnings;
        records = new RecordJson<>(type);
    }

    void write(String name, Record value) {
        ObjectNode json = toJson(name, value);
        byte[] old = storage.read(name);
        if (old != null && !carriesOver(name, old, value, json)) {
            backUp(name, old);
        }
        String text = json.properties().stream()
                .map(part -> "\n  " + Json.line(TextNode.valueOf(part.getKey())) + ": " + Json.line(part.getValue()))
                .collect(joining(",", "{", "\n}\n"));
        storage.write(name, text.getBytes(UTF_8));
    }

    /** Reads the saved record. Returns null if there is no such file, or nothing in it can be used. */
    @Nullable
    R read(String name, @Nullable R defaults) {
        byte[] content = storage.read(name);
        if (content == null) {
            return null;
        }
        try {
            return parse(new JsonFile(name, content), defaults);
        } catch (MoltException damaged) {
            warnings.accept("The saved game " + damaged.getMessage() + " It is read as if there were none.");
            return null;
        }
    }

    /**
     * Returns a deep copy of the record. A game that has no saved file gets such a copy of its defaults, so changing a
     * list in the result does not change the defaults.
     */
    R copy(String name, R value) {
        return records.read(toJson(name, value), value).value();
    }

    private R parse(JsonFile file, @Nullable R defaults) {
        RecordJson.Result<R> result;
        try {
            result = records.read(file.root(), defaults);
        } catch (BadValue problem) {
            throw file.refusal(problem);
        }
        int others = result.skipped().size() - 1;
        if (others >= 0) {
            warnings.accept(
                    "The saved game " + file.describe(result.skipped().get(0)) + " It is read without that value"
                            + (others == 0 ? "." : " and " + Wording.count(others, "other") + "."));
        }
        return result.value();
    }

    private ObjectNode toJson(String name, Record value) {
        try {
            return records.write(value);
        } catch (BadValue circular) {
            throw new MoltException(
                    value.getClass().getSimpleName() + circular.path() + " cannot be in the saved game " + name
                            + ", as it holds itself or is nested too deep. Store an index or a name there.",
                    circular);
        }
    }

    private boolean carriesOver(String name, byte[] old, Record value, ObjectNode into) {
        try {
            return records.carryOver(new JsonFile(name, old).root(), value, into);
        } catch (MoltException damaged) {
            return false;
        }
    }

    /**
     * Writes the content to {@code name.bak}, or to {@code name.bak2} and so on if that holds something else. An
     * earlier backup is never lost, as it may be the only copy of a player's progress.
     */
    private void backUp(String name, byte[] content) {
        for (int number = 1; ; number++) {
            String backup = name + ".bak" + (number == 1 ? "" : number);
            byte[] existing = storage.read(backup);
            if (existing == null || Arrays.equals(existing, content)) {
                storage.write(backup, content);
                return;
            }
        }
    }
}
