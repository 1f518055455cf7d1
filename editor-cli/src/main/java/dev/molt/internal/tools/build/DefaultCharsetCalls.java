package dev.molt.internal.tools.build;

import dev.molt.internal.reload.compile.CompiledFile;
import java.util.Arrays;
import java.util.List;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Handle;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Warns of calls that use the default charset, such as {@code String.getBytes()}. Under Molt and in a standalone game's
 * jar, that charset is UTF-8. Inside a host on Java 17, it depends on the player's system. From Java 18 on it is UTF-8
 * everywhere, so this check is needed only while built games run on 17.
 */
final class DefaultCharsetCalls {
    /**
     * Matches the JDK methods that use the default charset. Each is written as class, name and parameter descriptor,
     * without packages, such as {@code String.getBytes()}.
     */
    private static final Pattern RELIES = Pattern.compile(String.join(
            "|",
            "String\\.<init>\\(\\[B(II)?\\)",
            "(String\\.getBytes|ByteArrayOutputStream\\.toString|Charset\\.defaultCharset)\\(\\)",
            "(InputStreamReader|OutputStreamWriter|FileReader|FileWriter)\\.<init>\\(\\w+;Z?\\)",
            "(PrintStream|PrintWriter|Formatter)\\.<init>\\((OutputStream|File|String);Z?\\)",
            "Scanner\\.<init>\\((InputStream|File|Path|ReadableByteChannel);\\)",
            "(URLEncoder\\.encode|URLDecoder\\.decode)\\(String;\\)"));

    private DefaultCharsetCalls() {}

    static void report(CompiledFile file, Consumer<String> warnings) {
        for (byte[] bytes : new TreeMap<>(file.classes()).values()) {
            ClassNode type = new ClassNode();
            new ClassReader(bytes).accept(type, 0);
            for (MethodNode method : type.methods) {
                int line = 1;
                for (AbstractInsnNode instruction : method.instructions) {
                    if (instruction instanceof LineNumberNode number) {
                        line = number.line;
                    }
                    for (String call : callsOf(instruction)) {
                        String plain = call.replaceAll("L?java/(\\w+/)+", "").replaceFirst("\\).*", ")");
                        if (call.startsWith("java/") && RELIES.matcher(plain).matches()) {
                            warnings.accept(file.path() + ":" + line + ": "
                                    + plain.replaceFirst("\\(.*", "").replaceFirst("(.*)\\.<init>", "new $1")
                                    + " uses the default charset, which on Java 17 is the player's, and may not be UTF-8."
                                    + " Use StandardCharsets.UTF_8.");
                        }
                    }
                }
            }
        }
    }

    /**
     * Returns the methods that the instruction calls, each as its owner, name and descriptor. A method reference counts
     * as a call.
     */
    private static List<String> callsOf(AbstractInsnNode instruction) {
        if (instruction instanceof MethodInsnNode call) {
            return List.of(call.owner + "." + call.name + call.desc);
        } else if (instruction instanceof InvokeDynamicInsnNode dynamic) {
            return Arrays.stream(dynamic.bsmArgs)
                    .filter(Handle.class::isInstance)
                    .map(Handle.class::cast)
                    .map(handle -> handle.getOwner() + "." + handle.getName() + handle.getDesc())
                    .toList();
        }
        return List.of();
    }
}
