package dev.molt.internal.control.command;

import java.util.List;
import java.util.stream.Stream;
import org.joml.Vector2fc;
import org.jspecify.annotations.Nullable;

/** A command that changes the world. During play the history records it, and a replay file stores its words. */
public sealed interface WorldEdit extends Command {
    /** Makes the change, on the game thread. */
    Reply apply(Handlers on);

    /** The words from which {@link CommandParser} makes this edit again. */
    List<String> words();

    @Override
    default Reply dispatch(Handlers on) {
        return on.game.call(() -> on.recorder.record(this, edit -> edit.apply(on)));
    }

    record SetField(String field, NewValue value) implements WorldEdit {
        @Override
        public Reply apply(Handlers on) {
            return on.actors.set(field, value);
        }

        @Override
        public List<String> words() {
            return List.of("set", field, value.text());
        }
    }

    /** Adds an item to a container. If {@code keyOrItem} is null, the item is a default one. */
    record AddItem(String field, @Nullable NewValue keyOrItem) implements WorldEdit {
        @Override
        public Reply apply(Handlers on) {
            return on.items.add(field, keyOrItem);
        }

        @Override
        public List<String> words() {
            return keyOrItem == null ? List.of("add", field) : List.of("add", field, keyOrItem.text());
        }
    }

    record RemoveItem(String item) implements WorldEdit {
        @Override
        public Reply apply(Handlers on) {
            return on.items.remove(item);
        }

        @Override
        public List<String> words() {
            return List.of("remove", item);
        }
    }

    record MoveItem(String item, String index) implements WorldEdit {
        @Override
        public Reply apply(Handlers on) {
            return on.items.move(item, index);
        }

        @Override
        public List<String> words() {
            return List.of("move", item, Words.quote(index));
        }
    }

    record Spawn(String name, List<String> scripts) implements WorldEdit {
        @Override
        public Reply apply(Handlers on) {
            return on.actors.spawn(name, scripts);
        }

        @Override
        public List<String> words() {
            return Stream.concat(Stream.of("spawn", name), scripts.stream())
                    .map(Words::quote)
                    .toList();
        }
    }

    record Destroy(String actor) implements WorldEdit {
        @Override
        public Reply apply(Handlers on) {
            return on.actors.destroy(actor);
        }

        @Override
        public List<String> words() {
            return Words.quoteEach("destroy", actor);
        }
    }

    record Attach(String actor, String script) implements WorldEdit {
        @Override
        public Reply apply(Handlers on) {
            return on.actors.attach(actor, script);
        }

        @Override
        public List<String> words() {
            return Words.quoteEach("attach", actor, script);
        }
    }

    record Detach(String actor, String script) implements WorldEdit {
        @Override
        public Reply apply(Handlers on) {
            return on.actors.detach(actor, script);
        }

        @Override
        public List<String> words() {
            return Words.quoteEach("detach", actor, script);
        }
    }

    /** Moves an actor under another parent, or to the scene's top level if {@code parent} is null. */
    record Reparent(String actor, @Nullable String parent) implements WorldEdit {
        @Override
        public Reply apply(Handlers on) {
            return on.reparenting.run(actor, parent);
        }

        @Override
        public List<String> words() {
            return List.of(
                    "reparent",
                    Words.quote(actor),
                    parent == null ? "none" : parent.equals("none") ? "\"none\"" : Words.quote(parent));
        }
    }

    record Click(String component, String label) implements WorldEdit {
        @Override
        public Reply apply(Handlers on) {
            return on.actors.click(component, label);
        }

        @Override
        public List<String> words() {
            return List.of("click", component, Words.quote(label));
        }
    }

    /** Copies actors. If there are several, each must be given as {@code #id}, and {@code name} must be null. */
    record Duplicate(List<String> actors, @Nullable String name) implements WorldEdit {
        @Override
        public Reply apply(Handlers on) {
            return on.copies.duplicate(actors, name);
        }

        @Override
        public List<String> words() {
            return Words.quoteEach("duplicate", String.join(",", actors), name);
        }
    }

    record Paste(String json) implements WorldEdit {
        @Override
        public Reply apply(Handlers on) {
            return on.copies.paste(json);
        }

        @Override
        public List<String> words() {
            return List.of("paste", json);
        }
    }

    record PlacePrefab(String prefab, String name, @Nullable Vector2fc position) implements WorldEdit {
        @Override
        public Reply apply(Handlers on) {
            return on.prefabs.place(prefab, name, position);
        }

        @Override
        public List<String> words() {
            return position == null
                    ? Words.quoteEach("place", prefab, name)
                    : Words.quoteEach(
                            "place", prefab, name, String.valueOf(position.x()), String.valueOf(position.y()));
        }
    }

    record RevertOverride(String field) implements WorldEdit {
        @Override
        public Reply apply(Handlers on) {
            return on.prefabs.revert(field);
        }

        @Override
        public List<String> words() {
            return List.of("revert", field);
        }
    }

    /** Runs set-up code again. The target names an actor, one of its components, or a script for all its instances. */
    record RerunSetUp(String target) implements WorldEdit {
        @Override
        public Reply apply(Handlers on) {
            return on.lifecycle.rerun(target);
        }

        @Override
        public List<String> words() {
            return List.of("rerun", target);
        }
    }

    /** Without a target, every suspended component is resumed. */
    record Resume(@Nullable String target) implements WorldEdit {
        @Override
        public Reply apply(Handlers on) {
            return target == null ? on.lifecycle.resumeAll() : on.lifecycle.resume(target);
        }

        @Override
        public List<String> words() {
            return target == null ? List.of("resume") : List.of("resume", target);
        }
    }

    record Prune() implements WorldEdit {
        @Override
        public Reply apply(Handlers on) {
            return on.scenes.prune();
        }

        @Override
        public List<String> words() {
            return List.of("prune");
        }
    }

    record Undo() implements WorldEdit {
        @Override
        public Reply apply(Handlers on) {
            return Reply.done("undid: " + on.document.edits().undo());
        }

        @Override
        public List<String> words() {
            return List.of("undo");
        }
    }

    record Redo() implements WorldEdit {
        @Override
        public Reply apply(Handlers on) {
            return Reply.done("redid: " + on.document.edits().redo());
        }

        @Override
        public List<String> words() {
            return List.of("redo");
        }
    }
}
