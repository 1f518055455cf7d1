package dev.molt.internal.control.command;

import static java.util.Objects.requireNonNull;

import dev.molt.MoltException;
import dev.molt.internal.control.document.Document;
import dev.molt.internal.core.actor.LiveActor;
import dev.molt.internal.core.actor.Slot;
import dev.molt.internal.core.json.Json;
import dev.molt.internal.core.prefab.StoredNames;
import dev.molt.internal.core.report.Wording;
import dev.molt.internal.core.scene.ActorData;
import dev.molt.internal.core.scene.ComponentData;
import dev.molt.internal.core.scene.Overrides;
import dev.molt.internal.core.scene.PrefabLink;
import dev.molt.internal.core.session.Session;
import dev.molt.internal.edit.OverrideChoice;
import dev.molt.internal.edit.SavedFiles;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.joml.Vector2fc;
import org.jspecify.annotations.Nullable;

/** The commands {@code place}, {@code prefab}, {@code revert} and {@code apply}. They run on the game thread. */
record PrefabCommands(Session session, Document document) {
    Reply place(String prefab, String name, @Nullable Vector2fc position) {
        LiveActor actor = document.prefabs().place(prefab, CopyCommands.usableName(name), position);
        return Reply.of(
                Json.object().put("id", actor.id()).put("name", actor.name()),
                "placed #" + actor.id() + " " + Printable.name(actor.name()));
    }

    Reply prefab(String actor, String scene) {
        LiveActor top = session.world().actors().resolve(actor);
        return Reply.done("wrote " + document.prefabs().extract(top, scene) + ", and made " + Printable.name(top.name())
                + " an instance of it");
    }

    Reply revert(String field) {
        List<String> parts = FieldPath.split(field);
        LiveActor actor = member(parts);
        if (parts.size() == 1) {
            document.prefabs().revertAllUnder("revert " + field, actor);
        } else {
            document.prefabs().revert("revert " + field, choiceOf(actor, parts));
        }
        return Reply.done("reverted " + field + " to the prefab '"
                + requireNonNull(actor.link()).prefabName() + "'");
    }

    Reply apply(String field) {
        List<String> parts = FieldPath.split(field);
        LiveActor actor = member(parts);
        String file = parts.size() == 1
                ? document.prefabs().applyAllUnder("apply " + field, actor)
                : document.prefabs().apply("apply " + field, choiceOf(actor, parts));
        return Reply.done("applied " + field + " to " + file);
    }

    private LiveActor member(List<String> parts) {
        // Apply edited prefab files first. If no file watcher is running, nothing else may have noticed them.
        SavedFiles.applyPrefabs(session);
        LiveActor actor = session.world().actors().resolve(parts.isEmpty() ? "" : parts.get(0));
        PrefabLink link = actor.link();
        if (link == null || !link.isPlaced()) {
            throw new MoltException(
                    "'" + actor.name()
                            + "' is not part of a prefab's instance in a scene, so it has no overrides. 'place' makes an instance.");
        } else if (!link.isResolved()) {
            throw new MoltException("'" + actor.name() + "' stands in for a missing part of the prefab '"
                    + link.prefabName() + "'. Bring that back first.");
        }
        return actor;
    }

    private OverrideChoice choiceOf(LiveActor actor, List<String> parts) {
        String second = parts.get(1);
        if (ActorData.ATTRIBUTES.contains(second) && actor.slot(second) == null) {
            return OverrideChoice.ofAttribute(actor, second);
        } else if (second.equals("parent")) {
            throw new MoltException("A parent is no override. Change it with 'reparent'.");
        }
        String whole = String.join(".", parts.subList(1, parts.size()));
        StoredNames names = new StoredNames(session.world().context().scripts());
        for (String removed : requireNonNull(actor.link()).removed()) {
            if (names.isSameScript(removed, whole) && actor.slot(names.script(removed)) == null) {
                return OverrideChoice.ofScript(actor, removed);
            }
        }
        int end = FieldPath.endOfScript(actor, parts);
        Slot slot = FieldPath.slotMeant(actor, String.join(".", parts.subList(1, end)));
        Overrides overrides = slot.overrides();
        if (end == parts.size()) {
            return overrides == null
                    ? OverrideChoice.ofScript(actor, slot.scriptName())
                    : OverrideChoice.ofValues(slot, overrides);
        } else if (overrides == null) {
            throw new MoltException("The prefab has no " + slot.scriptName()
                    + ", so its values are no overrides. Name the whole component, " + slot + ".");
        }
        return OverrideChoice.ofValues(slot, valueOf(slot, parts.get(end)));
    }

    private Overrides valueOf(Slot slot, String key) {
        Set<String> keys = ComponentData.keysOf(
                session.world().scenes().capture().component(slot).values());
        if (keys.contains(key)) {
            return new Overrides(Set.of(key), false);
        } else if (key.equals(ComponentPlace.ENABLED)) {
            return new Overrides(Set.of(), true);
        }
        throw new MoltException(
                slot + " has no property '" + Wording.shorten(key) + "'." + Wording.suggest(key, new TreeSet<>(keys)));
    }
}
