package dev.molt.internal.editor.window;

import dev.molt.internal.core.rewind.NotRewound;
import dev.molt.internal.core.script.Script;
import dev.molt.internal.core.script.ScriptList;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An empty script list, for the preview world of a {@link ScriptlessSession}. */
@NotRewound
final class NoScripts implements ScriptList {
    @Override
    public Collection<String> names() {
        return List.of();
    }

    @Override
    public @Nullable Script find(String fullName) {
        return null;
    }
}
