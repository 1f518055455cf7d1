package dev.molt.internal.control.command;

import dev.molt.internal.core.actor.LiveActor;
import dev.molt.internal.core.actor.Slot;
import dev.molt.internal.core.scene.PrefabLink;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The data that the editor's tree of actors shows for one actor.
 *
 * @param parent the parent's id, or null for an actor at the top level
 * @param prefab the prefab's name if the actor belongs to a prefab instance that the scene has placed, and otherwise
 *     empty
 */
public record ActorRow(
        int id, String name, @Nullable Integer parent, String prefab, boolean isInstanceRoot, List<String> scripts) {
    static ActorRow of(LiveActor actor) {
        LiveActor parent = actor.parent();
        PrefabLink link = actor.link();
        return new ActorRow(
                actor.id(),
                actor.name(),
                parent == null ? null : parent.id(),
                link != null && link.isPlaced() ? link.prefabName() : "",
                link != null && link.isPlaced() && link.root() == actor.id(),
                actor.slots().stream().map(Slot::scriptName).toList());
    }

    /** Whether its name, its prefab's name or a script's name contains that text, ignoring case. */
    public boolean matches(String filter) {
        String wanted = filter.toLowerCase(Locale.ROOT);
        return Stream.concat(Stream.of(name, isInstanceRoot ? prefab : ""), scripts.stream())
                .anyMatch(text -> text.toLowerCase(Locale.ROOT).contains(wanted));
    }

    /** Returns the actor's name on one line. Swing shows this text in the tree's row, and in the field for renaming. */
    @Override
    public String toString() {
        return Printable.oneLine(name);
    }
}
