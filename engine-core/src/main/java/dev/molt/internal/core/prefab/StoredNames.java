package dev.molt.internal.core.prefab;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.molt.internal.core.json.Json;
import dev.molt.internal.core.property.Attribute;
import dev.molt.internal.core.property.Layout;
import dev.molt.internal.core.property.References;
import dev.molt.internal.core.scene.ActorData;
import dev.molt.internal.core.scene.ComponentData;
import dev.molt.internal.core.scene.PrefabLink;
import dev.molt.internal.core.script.Script;
import dev.molt.internal.core.script.ScriptList;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Translates the script and property names in stored data to the current ones. It refers to script classes, so use it
 * for one operation only, or it would keep old classes loaded.
 */
public final class StoredNames {
    private final ScriptList scripts;
    private final Map<String, Optional<Script>> known = new HashMap<>();

    public StoredNames(ScriptList scripts) {
        this.scripts = scripts;
    }

    /**
     * Returns the current full name of the script that data calls {@code stored}. If there is no such script, the name
     * is returned unchanged.
     */
    public String script(String stored) {
        return find(stored).map(Script::name).orElse(stored);
    }

    /**
     * Whether both names mean the same script. If it is missing, {@code Door} also matches {@code game.Door}, since
     * files may name it with or without its package.
     */
    public boolean isSameScript(String one, String other) {
        return script(one).equals(script(other))
                || find(one).isEmpty()
                        && find(other).isEmpty()
                        && (one.endsWith("." + other) || other.endsWith("." + one));
    }

    public @Nullable ComponentData componentOf(ActorData actor, String script) {
        for (ComponentData component : actor.components()) {
            if (isSameScript(component.script(), script)) {
                return component;
            }
        }
        return null;
    }

    /** Returns the component's data with any former script and property names replaced by the current ones. */
    public ComponentData today(ComponentData stored) {
        return withTodaysKeys(stored, find(stored.script()).orElse(null)).withScript(script(stored.script()));
    }

    /**
     * Returns the component with each former property name replaced by its current name in {@code script}. If the
     * script is null because it is missing, the component is returned unchanged.
     */
    public static ComponentData withTodaysKeys(ComponentData stored, @Nullable Script script) {
        if (script == null) {
            return stored;
        }
        Layout layout = Layout.of(script.type());
        UnaryOperator<String> rename = key -> {
            Attribute property = layout.property(key);
            return property == null || stored.values().has(property.name()) ? key : property.name();
        };
        for (Map.Entry<String, JsonNode> value : stored.values().properties()) {
            if (!rename.apply(value.getKey()).equals(value.getKey())) {
                return stored.withKeys(rename);
            }
        }
        return stored;
    }

    /** Returns the link with current script names in its list of removed components. */
    public PrefabLink today(PrefabLink link) {
        return link.removed().isEmpty()
                ? link
                : link.withOverrides(
                        link.attributes(),
                        link.removed().stream().map(this::script).collect(Collectors.toSet()));
    }

    /**
     * Returns the component's data with the actor id in each reference converted by {@code ids}. A reference becomes
     * null if {@code ids} returns a negative number for it.
     */
    public ComponentData withIds(ComponentData component, IntUnaryOperator ids) {
        if (component.values().findValue("actor") == null) {
            return component;
        }
        ObjectNode values = Json.object();
        component.values().forEachEntry((key, value) -> {
            Attribute property = value.isContainerNode() ? property(component, key) : null;
            values.set(key, References.withIds(property == null ? null : property.type(), value, ids));
        });
        return component.withValues(values);
    }

    /**
     * Returns the actor's data with every id converted by {@code ids}: its own, its parent's, that of its prefab
     * instance's root, and those in its components' references.
     */
    public ActorData withIds(ActorData actor, IntUnaryOperator ids) {
        PrefabLink link = actor.link();
        return new ActorData(
                ids.applyAsInt(actor.id()),
                actor.name(),
                actor.parent() == ActorData.NO_PARENT ? ActorData.NO_PARENT : ids.applyAsInt(actor.parent()),
                actor.placement(),
                actor.components().stream().map(each -> withIds(each, ids)).toList(),
                link == null ? null : link.withRoot(ids.applyAsInt(link.root())));
    }

    private @Nullable Attribute property(ComponentData component, String key) {
        return find(component.script())
                .map(script -> Layout.of(script.type()).property(key))
                .orElse(null);
    }

    private Optional<Script> find(String stored) {
        return known.computeIfAbsent(stored, unused -> Optional.ofNullable(scripts.findStored(stored)));
    }
}
