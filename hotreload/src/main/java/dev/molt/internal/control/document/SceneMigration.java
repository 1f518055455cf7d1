package dev.molt.internal.control.document;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import dev.molt.MoltException;
import dev.molt.internal.core.json.JsonFile;
import dev.molt.internal.core.json.Respelling;
import dev.molt.internal.core.project.AtomicFile;
import dev.molt.internal.core.project.Project;
import dev.molt.internal.core.property.FormerNameScan;
import dev.molt.internal.core.property.Layout;
import dev.molt.internal.core.script.Script;
import dev.molt.internal.core.script.ScriptList;
import dev.molt.internal.reload.rename.StoredScenes;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Rewrites the former names in every scene and autosave, and nothing else in them. */
record SceneMigration(Project project, ScriptList scripts, SceneStore store) {
    private record Rewrite(Path file, byte[] before, byte[] after) {}

    /** Returns the names of the files that changed. If one cannot be read, none is written. */
    List<String> run() {
        List<Rewrite> rewrites = new ArrayList<>();
        for (Path file : new StoredScenes(project).files()) {
            String name = project.nameOf(file);
            byte[] content = JsonFile.content(name, file);
            Respelling changes = changesTo(new JsonFile(name, content));
            if (!changes.isEmpty()) {
                rewrites.add(new Rewrite(file, content, changes.applyTo(name, content)));
            }
        }
        for (Rewrite rewrite : rewrites) {
            try {
                AtomicFile.writeSynced(project, rewrite.file, rewrite.after);
            } catch (IOException e) {
                throw new MoltException(
                        project.nameOf(rewrite.file) + " cannot be written, and is unchanged: " + e
                                + ". Every scene still loads. Type 'migrate' again once it can be written.",
                        e);
            }
            store.noteRewrite(rewrite.file, rewrite.before, rewrite.after);
        }
        return rewrites.stream().map(rewrite -> project.nameOf(rewrite.file)).toList();
    }

    private Respelling changesTo(JsonFile file) {
        FormerNameScan names = new FormerNameScan(new Respelling(), this::nameToday);
        JsonNode actors = file.root().path("actors");
        for (int a = 0; a < actors.size(); a++) {
            inActor(actors.path(a), "/actors/" + a, names);
            JsonNode children = actors.path(a).path("children");
            for (int c = 0; c < children.size(); c++) {
                inActor(children.path(c), "/actors/" + a + "/children/" + c, names);
            }
        }
        return names.changes();
    }

    private void inActor(JsonNode actor, String place, FormerNameScan names) {
        JsonNode components = actor.path("components");
        for (int c = 0; c < components.size(); c++) {
            JsonNode component = components.path(c);
            JsonPointer at = JsonPointer.compile(place + "/components/" + c);
            Script script = scripts.lookUpStored(component.path("script").asText());
            if (script != null) {
                names.inScriptName(component, at);
                names.inFields(
                        Layout.of(script.type())::property,
                        component.path("properties"),
                        at.appendProperty("properties"));
            }
        }
        JsonNode removed = actor.path("removed");
        for (int r = 0; r < removed.size(); r++) {
            String stored = removed.path(r).asText();
            if (!nameToday(stored).equals(stored)) {
                names.changes().text(JsonPointer.compile(place + "/removed/" + r), nameToday(stored));
            }
        }
    }

    /** The current name of the script. A simple name that is still right is not expanded to a full one. */
    private String nameToday(String stored) {
        Script script = scripts.lookUpStored(stored);
        return script == null || ("." + script.name()).endsWith("." + stored) ? stored : script.name();
    }
}
