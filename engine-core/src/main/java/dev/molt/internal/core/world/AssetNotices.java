package dev.molt.internal.core.world;

import static java.util.Objects.requireNonNull;

import dev.molt.Component;
import dev.molt.hook.AssetListener;
import dev.molt.internal.core.actor.ActorWorld;
import dev.molt.internal.core.actor.Slot;
import dev.molt.internal.core.asset.AssetChangeLog;
import dev.molt.internal.core.project.FileReads;
import dev.molt.internal.core.rewind.NotCompared;
import dev.molt.internal.core.rewind.Rewound;
import dev.molt.internal.core.script.CatchUp;
import java.util.Set;

/** Tells a world's {@link AssetListener}s of the assets that have changed. */
@Rewound
public final class AssetNotices {
    private final ActorWorld world;
    private final FileReads reads;
    private final AssetChangeLog changeLog = new AssetChangeLog();

    /**
     * How many of the asset changes in {@link #changeLog} the listeners have been notified of. A jump back in time
     * restores this count, so they are notified of the later changes again.
     */
    @NotCompared
    private int changesNotified;

    AssetNotices(ActorWorld world, FileReads reads) {
        this.reads = reads;
        this.world = world;
    }

    public AssetChangeLog changeLog() {
        return changeLog;
    }

    public boolean isDue() {
        return changesNotified < changeLog.count();
    }

    /** Calls each listener once for each asset that has changed since the last call. */
    public void notifyListeners() {
        int count = reads.read("the number of changed assets", Integer.class, changeLog::count);
        Set<String> names = changeLog.between(changesNotified, count);
        changesNotified = count;
        for (String name : names) {
            for (AssetListener listener : world.all(AssetListener.class)) {
                world.lifecycle()
                        .callLikeOnCreated(
                                requireNonNull(Slot.of((Component) listener)),
                                "onAssetChanged",
                                unused -> listener.onAssetChanged(name));
            }
        }
    }

    /**
     * Forgets the asset changes, for a new play. If the same play is being run again, the log of changes is kept,
     * because the play's recording and snapshots refer to its entries.
     */
    void clear(CatchUp catchUp) {
        if (!catchUp.isSecondRun()) {
            changeLog.clear();
        }
        changesNotified = 0;
    }
}
