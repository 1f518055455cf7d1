package dev.molt.internal.editor.console;

import dev.molt.internal.control.command.Completion;
import java.util.List;
import org.jline.reader.CompletingParsedLine;

/** The line up to the cursor, split as commands split it. JLine's own parser would quote in the manner of a shell. */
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
