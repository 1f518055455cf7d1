package dev.molt.internal.reload.rename;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.molt.internal.core.json.Json;
import dev.molt.internal.core.json.JsonFile;
import dev.molt.internal.core.property.Layout;
import dev.molt.internal.core.scene.ActorData;
import dev.molt.internal.core.scene.ComponentData;
import dev.molt.internal.core.scene.PrefabLink;
import dev.molt.internal.core.scene.SceneData;
import dev.molt.internal.core.script.Script;
import dev.molt.internal.core.script.ScriptList;
import dev.molt.internal.edit.ActorChange;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Replaces the former names of scripts and their fields with the current names, in scene files and in scene data held
 * in memory. Everything else in a scene stays as it is.
 */
public final class NameMigration {

    private final ScriptList scripts;
    private final List<Rename> reused;
    private final List<FormerNameScan.FieldRename> reusedFields;

    public NameMigration(ScriptList scripts) {
        this(scripts, List.of());
    }

    /**
     * Creates a migration that also handles the {@code reused} renames, whose old names now belong to something else.
     * For example, if {@code speed} became {@code walkSpeed} and a new {@code speed} was added, a stored {@code speed}
     * still becomes {@code walkSpeed}.
     */
    NameMigration(ScriptList scripts, List<Rename> reused) {
        this.scripts = scripts;
        this.reused = reused;
        reusedFields = reused.stream()
                .filter(rename -> !rename.to().isClass())
                .map(rename -> new FormerNameScan.FieldRename(
                        rename.to().type().replace('/', '.'),
                        rename.from().field(),
                        rename.to().field()))
                .toList();
    }

    /**
     * Returns a scene file's content with the former names replaced, or the same array if it has none. It throws if the
     * content is not JSON.
     */
    public byte[] applyTo(String fileName, byte[] content) {
        FormerNameScan names = newScan();
        JsonNode actors = new JsonFile(fileName, content).root().path("actors");
        for (int a = 0; a < actors.size(); a++) {
            inActor(actors.path(a), "/actors/" + a, names);
            JsonNode children = actors.path(a).path("children");
            for (int c = 0; c < children.size(); c++) {
                inActor(children.path(c), "/actors/" + a + "/children/" + c, names);
            }
        }
        return names.changes().isEmpty() ? content : names.changes().applyTo(fileName, content);
    }

    public SceneData applyTo(SceneData scene) {
        return new SceneData(scene.actors().stream().map(this::applyTo).toList());
    }

    public ActorChange applyTo(ActorChange change) {
        return change.map(this::applyTo);
    }

    /** The current name of the script. A simple name that is still right is not expanded to a full one. */
    public String script(String stored) {
        Script script = lookUp(stored);
        return script == null || ("." + script.name()).endsWith("." + stored) ? stored : script.name();
    }

    /**
     * Returns a function from a stored property name to its current name. {@code stored} holds all the property names
     * that are stored for one component of the script.
     */
    public UnaryOperator<String> keys(Script script, Set<String> stored) {
        ObjectNode values = Json.object();
        stored.forEach(values::putNull);
        JsonRenames changes = changesTo(values, script);
        return key -> changes.keyAt(JsonPointer.empty(), key);
    }

    private ActorData applyTo(ActorData actor) {
        PrefabLink link = actor.link();
        return actor.withComponents(
                        actor.components().stream().map(this::applyTo).toList())
                .withLink(
                        link == null
                                ? null
                                : link.withOverrides(
                                        link.attributes(),
                                        link.removed().stream()
                                                .map(this::script)
                                                .collect(Collectors.toSet())));
    }

    private ComponentData applyTo(ComponentData component) {
        Script script = lookUp(component.script());
        if (script == null) {
            return component;
        }
        JsonRenames changes = changesTo(component.values(), script);
        ComponentData renamed = component.withKeys(key -> changes.keyAt(JsonPointer.empty(), key));
        return new ComponentData(
                script(component.script()),
                component.enabled(),
                (ObjectNode) changes.applyTo(component.values(), JsonPointer.empty()),
                renamed.pinned(),
                applyTo(component.defaults(), script),
                renamed.overrides());
    }

    private ComponentData.Defaults applyTo(ComponentData.Defaults defaults, Script script) {
        JsonRenames changes = changesTo(defaults.values(), script);
        if (changes.isEmpty()) {
            return defaults;
        }
        Map<String, String> initializers = new HashMap<>();
        defaults.initializers()
                .forEach((key, initializer) -> initializers.put(changes.keyAt(JsonPointer.empty(), key), initializer));
        return new ComponentData.Defaults(
                (ObjectNode) changes.applyTo(defaults.values(), JsonPointer.empty()), initializers);
    }

    private JsonRenames changesTo(ObjectNode values, Script script) {
        FormerNameScan names = newScan();
        names.inFields(Layout.of(script.type())::property, values, JsonPointer.empty());
        return names.changes();
    }

    private FormerNameScan newScan() {
        return new FormerNameScan(new JsonRenames(), this::script, reusedFields);
    }

    private void inActor(JsonNode actor, String place, FormerNameScan names) {
        JsonNode components = actor.path("components");
        for (int c = 0; c < components.size(); c++) {
            JsonNode component = components.path(c);
            JsonPointer at = JsonPointer.compile(place + "/components/" + c);
            Script script = lookUp(component.path("script").asText());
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
            if (!script(stored).equals(stored)) {
                names.changes().text(JsonPointer.compile(place + "/removed/" + r), script(stored));
            }
        }
    }

    private @Nullable Script lookUp(String stored) {
        return scripts.lookUpStored(reused.stream()
                .filter(rename -> rename.to().isClass() && ("." + rename.from().qualified()).endsWith("." + stored))
                .map(rename -> rename.to().qualified())
                .findFirst()
                .orElse(stored));
    }
}
