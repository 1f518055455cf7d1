package dev.molt.internal.core.scene;

import com.fasterxml.jackson.databind.JsonNode;
import dev.molt.Actor;
import dev.molt.MoltException;
import dev.molt.internal.core.json.BadValue;
import dev.molt.internal.core.property.Attribute;
import dev.molt.internal.core.property.Layout;
import dev.molt.internal.core.property.Scope;
import dev.molt.internal.core.report.Wording;
import dev.molt.internal.core.rewind.NotRewound;
import dev.molt.internal.core.script.Hook;
import dev.molt.internal.core.script.Script;
import dev.molt.internal.core.script.ScriptList;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Validates a scene file against the project's scripts, without running any of their code.
 *
 * @param errors the problems that keep the scene from loading
 * @param missing the prefabs, scripts, properties and fields that the scene uses and the project lacks. The scene still
 *     loads, and their data is parked
 */
@NotRewound
public record SceneCheck(List<String> errors, List<String> missing, List<String> warnings) {
    /** The most problems of each kind that are reported, so that one repeated mistake cannot fill the screen. */
    public static final int MAX_REPORTS = 20;

    /**
     * Checks the file. {@code expanded} is its scene with the prefab instances filled in, which is needed to check
     * references to their children.
     */
    public static SceneCheck of(SceneFile file, SceneData expanded, ScriptList scripts) {
        SceneCheck result = new SceneCheck(new ArrayList<>(), new ArrayList<>(), new ArrayList<>(file.warnings()));
        new Checker(file, expanded, scripts, result).checkActors();
        return result;
    }

    /** Returns the warnings to log when the scene is loaded. */
    public List<String> loadWarnings() {
        return Stream.concat(missing.stream().map(text -> text + " Its data is parked."), warnings.stream())
                .toList();
    }

    /**
     * The error for a reference to an actor or component that does not exist. It keeps the scene from loading even if
     * the reference lies inside an object that a property holds, such as a record. Other bad values in such an object
     * are only parked, because an edit of the script may make them fit, but no edit of it can supply a missing target.
     */
    private static final class BadReference extends BadValue {
        private static final long serialVersionUID = 1;

        BadReference(String cause) {
            super(cause);
        }
    }

    private static final class Checker extends Scope {

        private final SceneFile file;
        private final ScriptList scripts;
        private final SceneCheck result;
        private final Map<Integer, ActorData> byId = new HashMap<>();
        private final Map<String, Optional<Script>> known = new HashMap<>();
        private final Set<String> reported = new HashSet<>();
        private int actorIndex;
        private int componentIndex;
        private String key = "";

        Checker(SceneFile file, SceneData expanded, ScriptList scripts, SceneCheck result) {
            this.file = file;
            this.scripts = scripts;
            this.result = result;
            file.data().actors().forEach(actor -> byId.put(actor.id(), actor));
            expanded.actors().forEach(actor -> byId.replace(actor.id(), actor));
        }

        void checkActors() {
            List<ActorData> actors = file.data().actors();
            for (actorIndex = 0; actorIndex < actors.size(); actorIndex++) {
                List<ComponentData> components = actors.get(actorIndex).components();
                Set<String> attached = new HashSet<>();
                for (componentIndex = 0; componentIndex < components.size(); componentIndex++) {
                    checkComponent(components.get(componentIndex), attached);
                }
            }
        }

        private void checkComponent(ComponentData component, Set<String> attached) {
            Script script;
            try {
                script = script(component.script());
            } catch (MoltException ambiguous) {
                report(result.errors, new BadValue(ambiguous.getMessage()).under("script"));
                return;
            }
            if (!attached.add(script == null ? component.script() : script.name())) {
                report(
                        result.errors,
                        new BadValue("this actor has " + component.script() + " twice. Remove one.").under("script"));
            } else if (script == null) {
                if (reported.add(component.script())) {
                    report(result.missing, new BadValue(scripts.noSuchScript(component.script())).under("script"));
                }
            } else if (!script.overrides(Hook.DESERIALIZE)) {
                for (Map.Entry<String, JsonNode> value : component.values().properties()) {
                    key = value.getKey();
                    checkProperty(script, value.getValue());
                }
            }
        }

        private void checkProperty(Script script, JsonNode value) {
            Layout layout = Layout.of(script.type());
            Attribute property = layout.property(key);
            if (property == null) {
                if (!script.overrides(Hook.SERIALIZE) && reported.add(script.name() + " " + key)) {
                    reportAtKey(
                            result.missing,
                            new BadValue(script.name() + " has no property '" + key + "'."
                                    + Wording.suggest(key, layout.properties().keySet())));
                }
                return;
            }
            try {
                property.type().read(value, null, this);
                Attribute.outOfRange(property.field(), value)
                        .ifPresent(text -> reportAtKey(result.warnings, new BadValue(text)));
            } catch (BadValue problem) {
                boolean isParked = !(problem instanceof BadReference)
                        && file.entryOf(actorIndex)
                                .path("components")
                                .path(componentIndex)
                                .path(Misfits.KEY)
                                .asBoolean();
                reportAtKey(isParked ? result.missing : result.errors, problem);
            }
        }

        private @Nullable Script script(String name) {
            return known.computeIfAbsent(name, unused -> Optional.ofNullable(scripts.lookUpStored(name)))
                    .orElse(null);
        }

        private void reportAtKey(List<String> list, BadValue problem) {
            report(list, problem.under(key).under("properties"));
        }

        private void report(List<String> list, BadValue problem) {
            if (list.size() < MAX_REPORTS) {
                list.add(file.describe(actorIndex, problem.under(componentIndex).under("components")));
            }
        }

        @Override
        protected boolean checksOnly() {
            return true;
        }

        @Override
        protected void unknownKey(BadValue problem) {
            if (reported.add(problem.getMessage())) {
                reportAtKey(result.warnings, new BadValue(problem.getMessage()));
            }
        }

        @Override
        protected void misfit(BadValue problem) {
            if (problem instanceof BadReference) {
                throw problem;
            }
            if (reported.add(key + problem.path() + problem.getMessage())) {
                reportAtKey(
                        result.missing,
                        new BadValue("in " + key + ", '" + problem.path().substring(1) + "': " + problem.getMessage()));
            }
        }

        @Override
        protected @Nullable JsonNode referenceTo(Object target) {
            return null;
        }

        @Override
        protected @Nullable Object resolve(JsonNode json, Class<?> type) {
            StoredReference reference = StoredReference.read(json);
            ActorData target = byId.get(reference.actor());
            if (target == null) {
                throw new BadReference(
                        "no actor in this scene has the id " + reference.actor() + ". Correct the id, or write null.");
            }
            if (type != Actor.class
                    && !target.isPlaceholder()
                    && target.components().stream().noneMatch(each -> fits(each, reference, type))) {
                BadReference problem = new BadReference("the actor '" + target.name() + "' has no "
                        + reference.describe(type) + ". Correct the reference, or write null.");
                if (target.link() == null) {
                    throw problem;
                }
                // The target belongs to a prefab instance, and an edit of the prefab may have removed the component.
                // That must not keep the scene from loading, so report it as missing instead of throwing.
                reportAtKey(result.missing, problem);
            }
            return null;
        }

        /**
         * Whether the component can be the reference's target. One whose script is missing passes, as it may fit once
         * the script is back.
         */
        private boolean fits(ComponentData candidate, StoredReference reference, Class<?> type) {
            try {
                Script script = script(candidate.script());
                return script == null
                        || type.isAssignableFrom(script.type())
                                && (reference.script() == null || script == script(reference.script()));
            } catch (MoltException ambiguous) {
                throw new BadReference(ambiguous.getMessage());
            }
        }
    }
}
