package tinyjedis.playground;

/** The choices of what the threads share. */
enum Share {
    CLIENT(Folder.STEP4, "OnOneClient"),
    LOCK(Folder.STEP4, "OnLock"),
    ARTICLE(Folder.STEP5, "OnArticlePool"),
    POOL(Folder.STEP5, "OnPool"),
    MY4(Folder.MY4, "OnLock"),
    MY5(Folder.MY5, "OnPool");

    final Folder folder;

    /** The class that makes a {@link Shared} of it. */
    final String wiring;

    Share(Folder folder, String wiring) {
        this.folder = folder;
        this.wiring = wiring;
    }

    boolean isPool() {
        return this != CLIENT && !isLock();
    }

    boolean isLock() {
        return this == LOCK || this == MY4;
    }
}
