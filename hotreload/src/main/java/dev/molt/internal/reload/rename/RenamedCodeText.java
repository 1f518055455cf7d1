package dev.molt.internal.reload.rename;

import dev.molt.internal.reload.bytecode.CodeText;
import dev.molt.internal.reload.plan.ClassLinks;
import dev.molt.internal.reload.plan.Program;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.ClassRemapper;
import org.objectweb.asm.commons.Remapper;
import org.objectweb.asm.tree.ClassNode;

/**
 * Writes a class's declarations and code as text, with some names exchanged. Two classes with equal text behave the
 * same.
 */
final class RenamedCodeText extends Remapper {
    private static final Pattern WORD = Pattern.compile("\\p{javaJavaIdentifierPart}+");

    private final Program program;
    private final Map<String, String> classes;
    private final Map<Name, String> fields;
    private final Map<Name, String> methods;
    private final Map<String, String> words;

    /** A method's {@link Name} has its name and descriptor. The words are exchanged within string constants. */
    RenamedCodeText(
            Program program,
            Map<String, String> classes,
            Map<Name, String> fields,
            Map<Name, String> methods,
            Map<String, String> words) {
        super(Opcodes.ASM9);
        this.program = program;
        this.classes = classes;
        this.fields = fields;
        this.methods = methods;
        this.words = words;
    }

    /** The order of members does not count. */
    String of(ClassNode original) {
        ClassNode type = new ClassNode();
        original.accept(new ClassRemapper(type, this));
        Stream<String> fieldTexts = type.fields.stream()
                .map(field -> field.access + " " + field.name + " " + field.desc + field.signature + field.value);
        // The compiler's table for a switch lists an enum's constants in alphabetical order.
        Stream<String> methodTexts = type.methods.stream()
                .filter(method -> !method.name.startsWith("$SWITCH_TABLE$"))
                .map(method -> method.access + " " + method.name + method.desc + "\n" + CodeText.of(method));
        return type.access + " " + type.name + " " + type.superName + type.interfaces + type.signature
                + Stream.concat(fieldTexts, methodTexts).sorted().toList();
    }

    @Override
    public String map(String internalName) {
        return classes.getOrDefault(internalName, internalName);
    }

    @Override
    public String mapFieldName(String owner, String name, String descriptor) {
        return fields.getOrDefault(new Name(declarer(owner, name + descriptor), name), name);
    }

    @Override
    public String mapMethodName(String owner, String name, String descriptor) {
        return methods.getOrDefault(new Name(declarer(owner, name + descriptor), name + descriptor), name);
    }

    /** Enums and records have their members' names in strings, and an IDE may rename within others too. */
    @Override
    public Object mapValue(Object value) {
        return value instanceof String text
                ? WORD.matcher(text)
                        .replaceAll(word -> Matcher.quoteReplacement(words.getOrDefault(word.group(), word.group())))
                : super.mapValue(value);
    }

    /** Code names an inherited member by the class through which it is reached. Empty if no script declares it. */
    private String declarer(String owner, String member) {
        ClassLinks type = program.classNamed(owner);
        if (type == null || type.members().containsKey(member)) {
            return type == null ? "" : owner;
        }
        return type.supertypes().stream()
                .map(supertype -> declarer(supertype, member))
                .filter(found -> !found.isEmpty())
                .findFirst()
                .orElse("");
    }
}
