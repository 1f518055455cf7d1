package dev.molt.internal.compile;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.molt.internal.json.Json;
import dev.molt.internal.project.AtomicFile;
import dev.molt.internal.project.Hashes;
import dev.molt.internal.project.Project;
import dev.molt.internal.source.Diagnostic;
import dev.molt.internal.source.SourceFile;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/**
 * Compiled files in {@code .molt/cache}, one entry each, named by a hash of path, content, compiler and class path.
 * An entry that is damaged or missing is a miss, and a folder that cannot be written only costs time.
 */
public final class CompileCache {
    private static final String SUFFIX = ".entry";

    private final Path folder;
    private final String identity;
    private final Map<String, Path> current = new HashMap<>();

    public CompileCache(Project project, BuildType type, ClassPath classPath) {
        folder = project.state().resolve("cache").resolve(type.name().toLowerCase(Locale.ROOT));
        identity = classPath.identity();
    }

    /** The entries for these sources, by path. Every other entry is deleted. */
    public synchronized Map<String, CompiledFile> load(Collection<SourceFile> sources) {
        Map<String, CompiledFile> found = new HashMap<>();
        for (SourceFile source : sources) {
            Path entry = entry(source.path(), source.hash());
            read(entry).ifPresent(json -> {
                found.put(source.path(), decode(source, json));
                current.put(source.path(), entry);
            });
        }
        Set<Path> wanted = new HashSet<>(current.values());
        File[] entries = folder.toFile().listFiles((unused, name) -> name.endsWith(SUFFIX));
        for (File entry : entries == null ? new File[0] : entries) {
            if (!wanted.contains(entry.toPath())) {
                entry.delete();
            }
        }
        return found;
    }

    public synchronized void store(CompiledFile file) {
        Path entry = entry(file.path(), file.sourceHash());
        String json = Json.line(encode(file));
        try {
            AtomicFile.write(entry, (Hashes.of(json) + "\n" + json).getBytes(StandardCharsets.UTF_8));
            Path outdated = current.put(file.path(), entry);
            if (outdated != null && !outdated.equals(entry)) {
                Files.deleteIfExists(outdated);
            }
        } catch (IOException readOnlyOrFull) {
            // The next start compiles this file again.
        }
    }

    private Path entry(String path, String sourceHash) {
        return folder.resolve(Hashes.of(identity + "\n" + path + "\n" + sourceHash) + SUFFIX);
    }

    private static Optional<JsonNode> read(Path entry) {
        try {
            String[] parts = new String(Files.readAllBytes(entry), StandardCharsets.UTF_8).split("\n", 2);
            return parts.length == 2 && Hashes.of(parts[1]).equals(parts[0]) ? Json.parse(parts[1]) : Optional.empty();
        } catch (IOException missing) {
            return Optional.empty();
        }
    }

    private static JsonNode encode(CompiledFile file) {
        ObjectNode json = Json.object().put("api", file.api()).put("seenApis", file.seenApis());
        json.set("types", Json.strings(file.types()));
        json.set("scripts", Json.strings(file.scripts()));
        json.set("names", Json.strings(file.names()));
        file.lines().forEach(json.putObject("lines")::put);
        ObjectNode classes = json.putObject("classes");
        file.classes()
                .forEach((name, bytes) ->
                        classes.put(name, java.util.Base64.getEncoder().encodeToString(bytes)));
        ArrayNode warnings = json.putArray("warnings");
        file.diagnostics()
                .forEach(warning -> warnings.addArray()
                        .add(warning.line())
                        .add(warning.column())
                        .add(warning.message())
                        .add(warning.sourceLine()));
        return json;
    }

    private static CompiledFile decode(SourceFile source, JsonNode json) {
        Map<String, byte[]> classes = new TreeMap<>();
        json.path("classes")
                .forEachEntry((name, text) ->
                        classes.put(name, java.util.Base64.getDecoder().decode(text.asText())));
        Map<String, Integer> lines = new HashMap<>();
        json.path("lines").forEachEntry((name, line) -> lines.put(name, line.asInt()));
        List<Diagnostic> warnings = json.path("warnings")
                .valueStream()
                .map(each -> new Diagnostic(
                        false,
                        source.path(),
                        each.path(0).asInt(),
                        each.path(1).asInt(),
                        each.path(2).asText(),
                        each.path(3).asText()))
                .toList();
        return new CompiledFile(
                source.path(),
                source.hash(),
                classes,
                strings(json.path("types")),
                strings(json.path("scripts")),
                new HashSet<>(strings(json.path("names"))),
                lines,
                warnings,
                json.path("api").asText(),
                json.path("seenApis").asText());
    }

    private static List<String> strings(JsonNode array) {
        return array.valueStream().map(JsonNode::asText).toList();
    }
}
