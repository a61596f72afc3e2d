if(TARGET grotto_client)
    grotto_add_criterion(test_client test_client.c mock.c)
    target_link_libraries(test_client PRIVATE grotto_client grotto_frame Threads::Threads)
endif()
