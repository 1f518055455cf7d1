package dev.molt.internal.control.command;

import com.fasterxml.jackson.databind.JsonNode;
import dev.molt.MoltException;
import dev.molt.internal.core.json.Json;
import java.util.List;
import java.util.Optional;

/**
 * An edit in the form that a replay file stores. Its line is the command as it could be typed. If the edit belongs to
 * the same undo step as the one before, the line begins with {@code and}, as in {@code and set #2.position [4,0]}.
 */
record RecordedEdit(WorldEdit edit, boolean joinsPrevious) {
    private static final String JOINS = "and ";

    /** Empty if the line is not a command that changes the world. */
    static Optional<RecordedEdit> parse(String line) {
        try {
            return CommandParser.parse(wordsOf(line)) instanceof WorldEdit edit
                    ? Optional.of(new RecordedEdit(edit, line.startsWith(JOINS)))
                    : Optional.empty();
        } catch (UsageError notACommand) {
            return Optional.empty();
        }
    }

    /**
     * Returns the line for the replay file. If a word has a space in it, as a path that came from a shell may, the line
     * would be split differently when it is read. The words are then stored as a JSON list.
     */
    String line() {
        List<String> words = edit.words();
        String plain = String.join(" ", words);
        return (joinsPrevious ? JOINS : "") + (parsesTo(plain, words) ? plain : Json.line(Json.strings(words)));
    }

    /** See {@link CommandRunner#upgradeFromFormat1}. */
    static String upgradeFromFormat1(String line) {
        Words words = wordsOf(line);
        if (words.size() <= 3 || !words.raw(0).equals(Verb.ADD.word())) {
            return line;
        }
        WorldEdit edit = new WorldEdit.AddItem(words.raw(1), new NewValue.Typed(words.raw(2)));
        return new RecordedEdit(edit, line.startsWith(JOINS)).line();
    }

    private static Words wordsOf(String line) {
        String text = line.startsWith(JOINS) ? line.substring(JOINS.length()) : line;
        return Json.parse(text)
                .filter(JsonNode::isArray)
                .map(list -> Words.ofArguments(
                        list.valueStream().map(JsonNode::asText).toList()))
                .orElseGet(() -> Words.ofLine(text));
    }

    private static boolean parsesTo(String line, List<String> words) {
        try {
            return CommandParser.parse(Words.ofLine(line)) instanceof WorldEdit parsed
                    && parsed.words().equals(words);
        } catch (MoltException unparsable) {
            return false;
        }
    }
}
