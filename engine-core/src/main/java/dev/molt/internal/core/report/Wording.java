package dev.molt.internal.core.report;

import java.util.Collection;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;

/** Phrases that many messages share. */
public final class Wording {
    private static final int LISTED = 8;
    private static final int LONGEST_QUOTE = 80;

    private Wording() {}

    /**
     * Returns a sentence to append to an error message, with a leading space. It suggests the name that is most similar
     * to {@code wrong}, or lists the names if none is similar.
     */
    public static String suggest(String wrong, Collection<String> names) {
        if (names.isEmpty()) {
            return "";
        }
        return nearest(wrong, names)
                .map(name -> " Did you mean '" + name + "'?")
                .orElseGet(() -> " Choose from: " + list(names) + ".");
    }

    /** Returns the name of which {@code wrong} is most likely a misspelling, if one is close enough. */
    public static Optional<String> nearest(String wrong, Collection<String> names) {
        int allowed = Math.min(3, 1 + wrong.length() / 3);
        String best = null;
        for (String name : names) {
            if (Math.abs(name.length() - wrong.length()) <= allowed && name.length() <= LONGEST_QUOTE) {
                int distance = distance(wrong.toLowerCase(Locale.ROOT), name.toLowerCase(Locale.ROOT));
                if (distance <= allowed) {
                    best = name;
                    allowed = distance - 1;
                }
            }
        }
        return Optional.ofNullable(best);
    }

    /** The first few names, and how many more there are. */
    public static String list(Collection<String> names) {
        String first = names.stream().limit(LISTED).collect(Collectors.joining(", "));
        return names.size() > LISTED ? first + " and " + (names.size() - LISTED) + " more" : first;
    }

    public static String count(long number, String noun) {
        return number + " " + noun + (number == 1 ? "" : "s");
    }

    public static String shorten(String text) {
        return text.length() <= LONGEST_QUOTE ? text : text.substring(0, LONGEST_QUOTE) + "...";
    }

    /**
     * Returns the edit distance between two strings. Swapping two adjacent characters counts as one edit. It is written
     * here because a library such as Commons Text would enlarge each built game.
     */
    public static int distance(String a, String b) {
        int[][] cost = new int[a.length() + 1][b.length() + 1];
        for (int i = 0; i <= a.length(); i++) {
            for (int j = 0; j <= b.length(); j++) {
                if (i == 0 || j == 0) {
                    cost[i][j] = i + j;
                    continue;
                }
                int replaced = cost[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
                cost[i][j] = Math.min(replaced, Math.min(cost[i - 1][j], cost[i][j - 1]) + 1);
                if (i > 1 && j > 1 && a.charAt(i - 1) == b.charAt(j - 2) && a.charAt(i - 2) == b.charAt(j - 1)) {
                    cost[i][j] = Math.min(cost[i][j], cost[i - 2][j - 2] + 1);
                }
            }
        }
        return cost[a.length()][b.length()];
    }

    /** Returns the text with one full stop at its end, whether or not it came with one. */
    public static String sentence(String text) {
        return text.endsWith(".") ? text : text + ".";
    }
}
