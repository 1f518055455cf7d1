package dev.molt.internal.reload.compile;

import dev.molt.internal.reload.source.SourceFile;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.eclipse.jdt.internal.compiler.classfmt.ClassFileReader;
import org.eclipse.jdt.internal.compiler.classfmt.ClassFormatException;
import org.eclipse.jdt.internal.compiler.env.IBinaryMethod;
import org.jspecify.annotations.Nullable;

/**
 * A class on the class path, as JDT reads it. If the class is final, this reader can hide from JDT the methods that the
 * sources never name. JDT decodes every method of each class that it touches, anew for each compile, and that would
 * take a third of the time needed to compile one script.
 */
final class LibraryClass extends ClassFileReader {
    /** The methods that code can call without naming them, such as {@code iterator} in a for loop. */
    private static final Set<String> IMPLICIT = Set.of("<init>", "iterator", "close");

    private final boolean mayHide;
    private @Nullable Set<String> words;
    private String @Nullable [] methodNames;

    LibraryClass(String name, byte[] bytes) throws ClassFormatException {
        super(bytes, (name + ".class").toCharArray(), true);
        // Methods can be hidden only in a final class that extends Object. Inherited methods and a record's accessors
        // can affect code that never names them.
        mayHide = Modifier.isFinal(getModifiers())
                && Arrays.equals(getSuperclassName(), "java/lang/Object".toCharArray());
    }

    /**
     * Every identifier-like word in the sources. Returns null if a source has Unicode escapes or other characters that
     * this simple scan would misread.
     */
    static @Nullable Set<String> wordsOf(List<SourceFile> sources) {
        Set<String> words = new HashSet<>(IMPLICIT);
        for (SourceFile source : sources) {
            String text = source.text();
            int start = 0;
            for (int i = 0; i <= text.length(); i++) {
                char next = i < text.length() ? text.charAt(i) : ' ';
                if (next == '\\' && text.startsWith("u", i + 1)
                        || Character.isIdentifierIgnorable(next)
                        || Character.isSurrogate(next)) {
                    return null;
                }
                if (!Character.isJavaIdentifierPart(next)) {
                    if (i > start) {
                        words.add(text.substring(start, i));
                    }
                    start = i + 1;
                }
            }
        }
        return words;
    }

    /** Makes {@link #getMethods} return only the methods with these names, or all of them for null. */
    LibraryClass showing(@Nullable Set<String> names) {
        words = mayHide ? names : null;
        return this;
    }

    @Override
    public IBinaryMethod @Nullable [] getMethods() {
        IBinaryMethod[] all = super.getMethods();
        if (all == null || words == null) {
            return all;
        }
        if (methodNames == null) {
            methodNames = Arrays.stream(all)
                    .map(method -> String.valueOf(method.getSelector()))
                    .toArray(String[]::new);
        }
        List<IBinaryMethod> shown = new ArrayList<>();
        for (int i = 0; i < all.length; i++) {
            if (words.contains(methodNames[i])) {
                shown.add(all[i]);
            }
        }
        return shown.toArray(IBinaryMethod[]::new);
    }
}
