package dev.molt.internal.editor.console;

import dev.molt.internal.control.command.Completion;
import java.util.List;
import org.jline.reader.CompletingParsedLine;

/**
 * The prompt's text for tab completion. {@code words} is the text before the cursor, split by the rules of Molt's
 * commands. JLine's own parser is not used, because it follows a shell's quoting rules.
 */
record TypedLine(String line, int cursor, List<String> words) implements CompletingParsedLine {
    static TypedLine of(String line, int cursor) {
        return new TypedLine(line, cursor, Completion.wordsOf(line.substring(0, Math.min(cursor, line.length()))));
    }

    @Override
    public String word() {
        return words.get(wordIndex());
    }

    @Override
    public int wordIndex() {
        return words.size() - 1;
    }

    @Override
    public int wordCursor() {
        return word().length();
    }

    @Override
    public int rawWordCursor() {
        return wordCursor();
    }

    @Override
    public int rawWordLength() {
        return wordCursor();
    }

    @Override
    public CharSequence escape(CharSequence candidate, boolean complete) {
        return candidate;
    }
}
