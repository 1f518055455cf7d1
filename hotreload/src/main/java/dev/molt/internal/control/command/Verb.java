package dev.molt.internal.control.command;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The first word of each command line, with its usage and help. {@link CommandParser} checks the count of arguments
 * against the usage.
 */
public enum Verb {
    PLAY("", "begins play, or resumes it"),
    PAUSE("", "holds play"),
    STEP("[N]", "runs N frames (default 1), and ends paused"),
    STOP("", "ends play, and rebuilds the scene as it was at play"),
    RESTART("", "stops, then plays"),
    REWIND("N", "goes back N frames, or as in 2.5s, and ends paused"),
    SEEK("FRAME", "goes to a frame of this play, and ends paused"),
    PLAYBACK("", "plays the recording from here, and pauses at its end"),
    LOOP("FROM|off [TO]", "replays those frames again and again, on the newest code"),
    TRAIL("ACTOR|off [FROM] [TO]", "shows where an actor goes in those frames, on the newest code"),
    WHEN("FIELD", "finds the latest frame that changed a value"),
    BREAK("FIELD|errors|off", "pauses after a frame that changes a value, or that fails"),
    SPEED("X", "plays X times as fast"),
    TIMELINE("", "the frames that the history has"),
    RECORD("NAME", "writes this play to replays/NAME.json, as a test for 'molt replay'"),
    QUIT("", "ends the engine"),
    STATUS("", "state, frame, errors and suspended components"),
    RELOAD("", "looks at the disk now, and applies what changed"),
    LS("", "lists the actors and their components"),
    SCRIPTS("", "lists the scripts"),
    GET("FIELD", "shows a value; FIELD is actor.Script.field, or Class.field for a static"),
    SET("FIELD VALUE...", "changes a value; VALUE is JSON or a bare word"),
    SPAWN("NAME [Script...]", "makes an actor"),
    DESTROY("ACTOR", "removes an actor and its children"),
    DUPLICATE("ACTOR [NAME]", "copies an actor and its children; ACTOR may be several ids, as in #1,#2"),
    COPY("ACTOR...", "gives actors and their children as JSON, for 'paste'"),
    PASTE("JSON...", "adds the actors that 'copy' gave"),
    PLACE("PREFAB NAME [X] [Y]", "adds an instance of a prefab"),
    PREFAB("ACTOR SCENE", "writes an actor as a prefab, and makes it an instance"),
    REVERT("FIELD", "drops an override; FIELD may also be a component or an actor"),
    APPLY("FIELD", "moves an override into the prefab"),
    REPARENT("ACTOR ACTOR|none", "puts an actor under another, and leaves it where it is on the screen"),
    ADD("FIELD [KEY|VALUE...]", "adds an item to a list, set or array, or a key to a map; fills a null field"),
    REMOVE("FIELD", "removes an item; FIELD ends in [index] or [key]"),
    MOVE("FIELD INDEX", "moves an item within its list or array; FIELD ends in [index]"),
    ATTACH("ACTOR Script", "adds a component"),
    DETACH("ACTOR Script", "removes a component"),
    INSPECT("ACTOR|FIELD", "shows an actor's properties and its scripts' widgets"),
    CLICK("COMPONENT LABEL...", "clicks a button; COMPONENT is actor.Script"),
    KEEP("FIELD", "during play: keeps a value, a component or an actor when play stops"),
    RERUN(
            "[ACTOR[.Script]]",
            "plays this play again on the newest code; or runs the set-up of an actor, a component or a script again"),
    RESUME("[ACTOR[.Script]]", "lets suspended components run again"),
    UNDO("", "takes back the latest edit"),
    REDO("", "makes an undone edit again"),
    SAVE("[SCENE] [--force]", "writes the scene, or writes it under another name"),
    LOAD("SCENE [--force]", "stops play, and opens a scene"),
    CREATE("SCENE", "writes an empty scene, and opens it"),
    SCENES("", "lists the scenes"),
    RECOVER("[--discard]", "brings back edits that were never saved"),
    MIGRATE("", "rewrites every scene for the renames in the scripts"),
    PRUNE("", "drops parked data"),
    KEY("NAME down|up", "presses or releases a key or button"),
    AXIS("NAME VALUE", "moves a gamepad's stick or trigger"),
    MOUSE("X Y", "moves the mouse, in the view's pixels"),
    WHEEL("N", "turns the wheel by N notches, positive away from the user"),
    TYPE("TEXT...", "types text"),
    SCREENSHOT("FILE.png", "writes a picture of the game's view"),
    STATS("", "frame times, time by script, bindings and the last reload"),
    LOG("", "shows the latest messages"),
    LEAKS("", "lists the old class loaders that are still alive"),
    HELP("[COMMAND]", "lists the commands");

    private final String arguments;
    private final String summary;

    Verb(String arguments, String summary) {
        this.arguments = arguments;
        this.summary = summary;
    }

    public static @Nullable Verb named(String word) {
        for (Verb verb : values()) {
            if (verb.word().equals(word)) {
                return verb;
            }
        }
        return null;
    }

    public static List<String> words() {
        return Arrays.stream(values()).map(Verb::word).toList();
    }

    static String helpLines() {
        return Arrays.stream(values()).map(Verb::helpLine).collect(Collectors.joining("\n"));
    }

    public String word() {
        return name().toLowerCase(Locale.ROOT);
    }

    public String usage() {
        return (word() + " " + arguments.replaceAll("([A-Z])\\.\\.\\.", "$1")).strip();
    }

    public String helpLine() {
        return String.format("%-28s %s", usage(), summary);
    }

    /** The names of its arguments, such as {@code ACTOR} or {@code [N]}. */
    public List<String> parameters() {
        return arguments.isEmpty() ? List.of() : List.of(arguments.split(" "));
    }

    boolean accepts(int count) {
        List<String> parameters = parameters();
        return count
                        >= parameters.stream()
                                .filter(each -> !each.startsWith("["))
                                .count()
                && (count <= parameters.size() || arguments.contains("..."));
    }
}
