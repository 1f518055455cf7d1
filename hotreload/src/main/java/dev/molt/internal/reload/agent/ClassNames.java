package dev.molt.internal.reload.agent;

import dev.molt.internal.reload.source.SourceFile;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Tells which class a source file declares, without compiling it. */
public final class ClassNames {
    private static final Pattern PACKAGE =
            Pattern.compile("(?m)(?:^|\\*/)\\s*package\\s+([\\p{javaJavaIdentifierPart}.]+)\\s*;");

    private ClassNames() {}

    /** The internal name of the class that is named after the file, such as {@code game/Door}. */
    public static String of(SourceFile source) {
        Matcher declared = PACKAGE.matcher(source.text());
        String name = SourceFile.fileName(source.path());
        return (declared.find() ? declared.group(1).replace('.', '/') + "/" : "")
                + name.substring(0, name.lastIndexOf('.'));
    }
}
