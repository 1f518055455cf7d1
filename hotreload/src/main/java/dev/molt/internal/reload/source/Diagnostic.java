package dev.molt.internal.reload.source;

/** A message about one place in a file. Line and column count from 1; {@code sourceLine} is empty if there is none. */
public record Diagnostic(boolean isError, String path, int line, int column, String message, String sourceLine) {
    private static final int WIDEST_LINE = 160;

    /** The place and the message on one line. */
    public String summary() {
        return path + ":" + line + ":" + column + ": " + message;
    }

    /** The summary, then the source line with a caret under the column. */
    @Override
    public String toString() {
        if (sourceLine.isBlank()) {
            return summary();
        }
        int at = Math.min(column - 1, sourceLine.length());
        int from = sourceLine.length() <= WIDEST_LINE ? 0 : Math.max(0, at - WIDEST_LINE / 2);
        String shown = sourceLine.substring(from, Math.min(sourceLine.length(), from + WIDEST_LINE));
        return summary() + "\n    " + shown + "\n    "
                + sourceLine.substring(from, at).replaceAll("[^\t]", " ") + "^";
    }
}
