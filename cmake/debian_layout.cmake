# CPack runs this on the staged files. Debian compresses manual pages, and its zsh looks for the
# completions of packages in a folder of its own.
file(GLOB share "${CPACK_TEMPORARY_DIRECTORY}/command/usr/share")
if(share)
  execute_process(COMMAND gzip -9n "${share}/man/man1/beeway.1" COMMAND_ERROR_IS_FATAL ANY)
  file(RENAME "${share}/zsh/site-functions" "${share}/zsh/vendor-completions")
endif()
