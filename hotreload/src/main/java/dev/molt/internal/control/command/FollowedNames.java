package dev.molt.internal.control.command;

import dev.molt.MoltException;
import dev.molt.internal.core.actor.LiveActor;
import dev.molt.internal.core.actor.Slot;
import dev.molt.internal.core.script.Script;
import dev.molt.internal.core.script.ScriptList;
import dev.molt.internal.reload.CodeSwitch;
import dev.molt.internal.reload.load.ScriptLoader;
import dev.molt.internal.reload.rename.Name;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a recorded command working when the scripts or fields that it names are renamed. For example, after {@code hp}
 * is renamed to {@code health}, {@code set hero.Hero.hp 5} is repeated as {@code set hero.Hero.health 5}. The methods
 * resolve the names at once, and return a supplier that gives them as they are in the code that is running when it is
 * called, whether older or newer. The suppliers hold no script's class. For the game thread.
 */
record FollowedNames(ScriptList scripts, ActorCommands actors, CodeSwitch code) {
    /** A part of a path as it was typed, with the class or field that it names, if it names one. */
    private record Part(String typed, @Nullable Name name) {}

    Supplier<WorldEdit> edit(WorldEdit edit) {
        if (edit instanceof WorldEdit.SetField set) {
            return map(path(set.field()), field -> new WorldEdit.SetField(field, set.value()));
        } else if (edit instanceof WorldEdit.AddItem add) {
            return map(path(add.field()), field -> new WorldEdit.AddItem(field, add.keyOrItem()));
        } else if (edit instanceof WorldEdit.RemoveItem remove) {
            return map(path(remove.item()), WorldEdit.RemoveItem::new);
        } else if (edit instanceof WorldEdit.MoveItem move) {
            return map(path(move.item()), item -> new WorldEdit.MoveItem(item, move.index()));
        } else if (edit instanceof WorldEdit.Click click) {
            return map(path(click.component()), component -> new WorldEdit.Click(component, click.label()));
        } else if (edit instanceof WorldEdit.RevertOverride revert) {
            return map(path(revert.field()), WorldEdit.RevertOverride::new);
        } else if (edit instanceof WorldEdit.Resume resume && resume.target() != null) {
            return map(path(resume.target()), WorldEdit.Resume::new);
        } else if (edit instanceof WorldEdit.RerunSetUp rerun) {
            String target = rerun.target();
            return map(scripts.findStored(target) != null ? script(target) : path(target), WorldEdit.RerunSetUp::new);
        } else if (edit instanceof WorldEdit.Attach attach) {
            return map(script(attach.script()), script -> new WorldEdit.Attach(attach.actor(), script));
        } else if (edit instanceof WorldEdit.Detach detach) {
            return map(script(detach.script()), script -> new WorldEdit.Detach(detach.actor(), script));
        } else if (edit instanceof WorldEdit.Spawn spawn) {
            List<Supplier<String>> named =
                    spawn.scripts().stream().map(this::script).toList();
            return () -> new WorldEdit.Spawn(
                    spawn.name(), named.stream().map(Supplier::get).toList());
        }
        return () -> edit;
    }

    /**
     * Returns a supplier of the path with the names that the running code uses. If the path does not resolve now, the
     * supplier always gives it unchanged.
     */
    Supplier<String> path(String path) {
        try {
            return following(path, partsOf(path));
        } catch (MoltException unresolved) {
            return () -> path;
        }
    }

    /**
     * Returns a text that is equal for all paths to one field, such as {@code door.Door.range} and {@code
     * #3.Door.range}, before and after any rename. It has the actor's id, and the names of the first version of the
     * code.
     */
    String canonicalPath(String path) {
        List<Part> parts = partsOf(path);
        LiveActor actor = actors.resolve(path).actor();
        if (actor != null) {
            parts.set(0, new Part("#" + actor.id(), null));
        }
        return toText(parts, code.revision(), 0);
    }

    private Supplier<String> script(String typed) {
        Script script = scripts.findStored(typed);
        return following(typed, List.of(new Part(typed, script == null ? null : nameOf(script.type()))));
    }

    private Supplier<String> following(String typed, List<Part> parts) {
        int revision = code.revision();
        String then = toText(parts, revision, revision);
        return () -> {
            String now = toText(parts, revision, code.revision());
            return now.equals(then) ? typed : now;
        };
    }

    private String toText(List<Part> parts, int from, int to) {
        return parts.stream()
                .map(part -> part.name == null
                        ? part.typed
                        : code.renames().translate(part.name, from, to).qualified())
                .collect(Collectors.joining("."));
    }

    /**
     * Splits the path into parts, and finds the class or field that each one names by resolving the path up to that
     * part. A class's full name, such as {@code game.Door}, becomes one part.
     */
    private List<Part> partsOf(String path) {
        FieldPath whole = actors.resolve(path);
        List<String> words = FieldPath.split(path).stream().map(Printable::name).toList();
        Slot slot = whole.slot();
        List<Part> parts = new ArrayList<>();
        int next = 1;
        if (whole.actor() != null) {
            parts.add(new Part(words.get(0), null));
            next = words.size() - whole.steps().size();
        }
        if (slot != null) {
            Script script = slot.script();
            parts.add(new Part(slot.scriptName(), script == null ? null : nameOf(script.type())));
        }
        for (int i = next; i < words.size(); i++) {
            Place place =
                    actors.resolve(String.join(".", words.subList(0, i + 1))).place();
            Field field = place instanceof FieldPlace found ? found.field() : null;
            if (parts.isEmpty() && place.holder() instanceof Class<?> type && field != null) {
                parts.add(new Part(type.getName(), nameOf(type)));
            }
            if (!parts.isEmpty()) {
                parts.add(new Part(
                        words.get(i),
                        field == null
                                ? null
                                : new Name(ScriptLoader.internalName(field.getDeclaringClass()), field.getName())));
            }
        }
        return parts;
    }

    private static Name nameOf(Class<?> type) {
        return Name.ofClass(ScriptLoader.internalName(type));
    }

    private static Supplier<WorldEdit> map(Supplier<String> name, Function<String, WorldEdit> edit) {
        return () -> edit.apply(name.get());
    }
}
