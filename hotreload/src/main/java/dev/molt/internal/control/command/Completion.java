package dev.molt.internal.control.command;

import static java.util.Objects.requireNonNull;

import dev.molt.Actor;
import dev.molt.MoltException;
import dev.molt.internal.core.actor.LiveActor;
import dev.molt.internal.core.actor.Slot;
import dev.molt.internal.core.keys.KeyNames;
import dev.molt.internal.core.keys.PadNames;
import dev.molt.internal.core.script.Script;
import dev.molt.internal.core.script.StockScripts;
import dev.molt.internal.core.world.LiveWorld;
import dev.molt.internal.reload.LiveProject;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Tab completion for command lines. The parameter names in a {@link Verb}'s usage, such as {@code ACTOR}, decide what
 * is offered. Call it on any thread but the game thread. If the game does not answer within a second, the names that
 * only it knows, such as those of actors, are left out.
 */
public final class Completion {
    private static final long PATIENCE_SECONDS = 1;

    /**
     * One completion.
     *
     * @param text replaces the whole word, and is quoted as a command takes it
     * @param endsWord false if the word may continue, as {@code door.} does, so that no space is appended
     */
    public record Choice(String text, boolean endsWord) {}

    private final LiveProject project;

    public Completion(LiveProject project) {
        this.project = project;
    }

    /** The words before the cursor, as typed. The last is the one to complete, and may be empty. */
    public static List<String> wordsOf(String beforeCursor) {
        // Appending a letter shows whether the cursor is in the last word or at the start of a new one.
        Words words = Words.ofLine(beforeCursor + "x");
        List<String> all = new ArrayList<>(
                IntStream.range(0, words.size()).mapToObj(words::raw).toList());
        String last = all.get(all.size() - 1);
        all.set(all.size() - 1, last.substring(0, last.length() - 1));
        return all;
    }

    /**
     * Returns the sorted completions for the last of the words, which must come from {@link #wordsOf}. The list is
     * empty if the earlier words are invalid, for example if they name an unknown command.
     */
    public List<Choice> choices(List<String> words) {
        String typed = words.get(words.size() - 1);
        try {
            return (words.size() == 1 ? whole(Verb.words().stream()) : arguments(words, typed))
                    .filter(choice ->
                            choice.text().startsWith(typed) || choice.text().startsWith('"' + typed))
                    .distinct()
                    .sorted(Comparator.comparing(Choice::text))
                    .toList();
        } catch (MoltException nonsense) {
            return List.of();
        }
    }

    private Stream<Choice> arguments(List<String> words, String typed) {
        Verb verb = Verb.named(words.get(0));
        if (verb == null) {
            return Stream.of();
        }
        List<String> flags = new ArrayList<>();
        List<String> parameters = new ArrayList<>();
        for (String parameter : verb.parameters()) {
            String name = parameter.replaceAll("[\\[\\]]", "");
            (name.startsWith("--") ? flags : parameters).add(name);
        }
        List<String> before = words.subList(1, words.size() - 1);
        List<String> given =
                before.stream().filter(word -> !flags.contains(word)).toList();
        boolean repeats =
                !parameters.isEmpty() && parameters.get(parameters.size() - 1).endsWith("...");
        if (typed.startsWith("--") || given.size() >= parameters.size() && !repeats) {
            return whole(flags.stream().filter(flag -> !before.contains(flag)));
        }
        String parameter = parameters.get(Math.min(given.size(), parameters.size() - 1));
        return Stream.of(parameter.replace("...", "").split("\\|")).flatMap(kind -> ofKind(kind, verb, given, typed));
    }

    /**
     * Returns the completions for one parameter of a command. {@code kind} is the parameter's name in the command's
     * usage, such as {@code ACTOR}. A name in lower case, such as {@code off}, is a word to be typed as it stands.
     */
    private Stream<Choice> ofKind(String kind, Verb verb, List<String> given, String typed) {
        return switch (kind) {
            case "COMMAND" -> whole(Verb.words().stream());
            case "ACTOR" -> whole(actors(typed));
            case "SCENE", "PREFAB" ->
                whole(world().context().project().sceneNames().stream().map(Printable::name));
            case "Script" -> whole(scripts(verb, given, typed));
            case "COMPONENT" -> path(typed, this::components);
            case "ACTOR.Script" ->
                dotsIn(typed).isEmpty()
                        ? actors(typed).map(actor -> new Choice(actor, false))
                        : path(typed, this::components);
            case "FIELD" -> Stream.concat(path(typed, this::members), verb == Verb.KEEP ? Stream.of() : classes(typed));
            case "NAME" ->
                whole(
                        switch (verb) {
                            case KEY -> KeyNames.ALL.stream();
                            case AXIS -> PadNames.AXES.stream();
                            case RECORD ->
                                world().context().project().replayNames().stream()
                                        .map(Printable::name);
                            default -> Stream.of();
                        });
            default -> whole(Stream.of(kind).filter(word -> word.matches("[a-z]+")));
        };
    }

    private Stream<String> actors(String typed) {
        // The game thread only collects the names. They are quoted on this thread, so a large world's frame is barely
        // delayed.
        return typed.startsWith("#")
                ? ask(() -> world().actors().list().stream().map(LiveActor::id)).map(id -> "#" + id)
                : ask(() -> world().actors().list().stream().map(LiveActor::name))
                        .distinct()
                        .map(Printable::name);
    }

    private Stream<String> scripts(Verb verb, List<String> given, String typed) {
        return verb == Verb.DETACH
                ? ask(() -> scriptsOf(Words.unquote(given.get(0)), typed))
                : ask(() -> spellings(
                        Stream.concat(
                                        project.scripts().names().stream(),
                                        StockScripts.NAMES.stream().filter(stock -> !typed.isEmpty()))
                                .toList(),
                        typed));
    }

    /**
     * Returns the class names that can begin a path to a static field. There are none until the user has typed a
     * letter, as they would otherwise crowd out the actors' names.
     */
    private Stream<Choice> classes(String typed) {
        return typed.isEmpty()
                ? Stream.of()
                : spellings(statics().classNames(), typed)
                        .map(name -> new Choice(name + ".", false))
                        .filter(choice -> !choice.text().equals(typed));
    }

    private StaticPaths statics() {
        return new StaticPaths(world(), project.scripts().current());
    }

    private Stream<String> scriptsOf(String actor, String typed) {
        return spellings(
                world().actors().resolve(actor).slots().stream()
                        .map(Slot::scriptName)
                        .toList(),
                typed);
    }

    /**
     * Returns the name to offer for each script: its simple name, or its full name if the simple one is ambiguous or
     * the user is typing its package.
     */
    private static Stream<String> spellings(Collection<String> scripts, String typed) {
        List<String> simpleNames = scripts.stream().map(Script::simpleName).toList();
        return scripts.stream().map(full -> {
            String simple = Script.simpleName(full);
            boolean unique = simpleNames.indexOf(simple) == simpleNames.lastIndexOf(simple);
            return Printable.text(unique && simple.startsWith(typed) ? simple : full);
        });
    }

    /** Lists the names that may follow {@code parent} and a dot in a field's path. It runs on the game thread. */
    private interface NextSteps {
        Stream<Choice> after(String parent, String typed);
    }

    private Stream<Choice> path(String typed, NextSteps steps) {
        List<Integer> dots = dotsIn(typed);
        if (dots.isEmpty()) {
            return actors(typed).map(actor -> new Choice(actor + ".", false));
        }
        // Split at the first dot as well as the last, as the text after the actor may be a full script name such as
        // game.Door.
        return Stream.of(dots.get(0), dots.get(dots.size() - 1)).distinct().flatMap(dot -> {
            String parent = typed.substring(0, dot);
            return ask(() -> steps.after(parent, typed.substring(dot + 1)))
                    .map(step -> new Choice(parent + "." + step.text(), step.endsWord()));
        });
    }

    private static List<Integer> dotsIn(String path) {
        List<Integer> dots = new ArrayList<>();
        int at = 0;
        while (at < path.length()) {
            if (path.charAt(at) == '.') {
                dots.add(at);
            }
            boolean opensQuote = Words.isQuote(path.charAt(at)) && (at == 0 || ".[".indexOf(path.charAt(at - 1)) >= 0);
            at = opensQuote ? Words.endOfQuote(path, at) : at + 1;
        }
        return dots;
    }

    private Stream<Choice> components(String parent, String typed) {
        List<String> parts = FieldPath.split(parent);
        return whole(parts.size() == 1 ? scriptsOf(parts.get(0), typed) : Stream.of());
    }

    private Stream<Choice> members(String parent, String typed) {
        List<String> parts = FieldPath.split(parent);
        if (parts.size() == 1 && statics().resolve(parts) != null) {
            return fields(parent, () -> requireNonNull(statics().resolve(parts)));
        }
        if (parts.size() == 1) {
            LiveActor actor = world().actors().resolve(parts.get(0));
            return Stream.concat(
                    scriptsOf(parts.get(0), typed).map(script -> new Choice(script + ".", false)),
                    ActorPlace.NAMES.stream().map(name -> step(name, new ActorPlace(actor, name))));
        }
        return fields(parent, () -> FieldPath.resolve(parent, statics()).place());
    }

    private Stream<Choice> fields(String parent, Supplier<Place> resolved) {
        // Resolving the path may call a script's code, such as the methods of a collection class that a script
        // declares. So run it through Faults, like any other call into a script.
        return world()
                .faults()
                .onRequest("reading " + parent + " failed", () -> {
                    Place place = resolved.get();
                    Collection<String> names = !(place instanceof ClassPlace) && place.get() instanceof Actor
                            ? ActorPlace.NAMES
                            : place.childNames();
                    return names.stream()
                            .filter(name -> !name.equals("serialVersionUID"))
                            .map(name -> step(name, place.child(name)))
                            .toList();
                })
                .stream();
    }

    private static Choice step(String name, Place place) {
        if (place instanceof ClassPlace) {
            return new Choice(name + ".", false);
        }
        boolean leaf =
                place.type() instanceof Class<?> type && (type.isPrimitive() || type.isEnum() || type == String.class);
        return new Choice(Printable.name(name), leaf);
    }

    private static Stream<Choice> whole(Stream<String> words) {
        return words.map(word -> new Choice(word, true));
    }

    /**
     * Runs the query on the game thread, and gives up after a second. Completion must answer a key press quickly, so it
     * cannot wait for the watchdog to stop a stuck script.
     */
    private <T> Stream<T> ask(Supplier<Stream<T>> question) {
        CompletableFuture<List<T>> answer =
                project.session().mailbox().post(() -> question.get().toList());
        try {
            return answer.get(PATIENCE_SECONDS, TimeUnit.SECONDS).stream();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } catch (ExecutionException | TimeoutException unanswered) {
            // Offer no choices. If the user runs the command, that will report the error.
        }
        answer.cancel(false);
        return Stream.of();
    }

    private LiveWorld world() {
        return project.session().world();
    }
}
